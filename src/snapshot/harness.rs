//! as-harness's keys: `name~(0)`, numbered anew in each test.

use std::collections::{HashMap, HashSet};

use super::ledger::{Entry, Plan};
use super::syntax::Entries;
use super::tree::{Recorded, Tree};
use crate::results::{HookKind, Phase};

pub fn plan<'a>(tree: &Tree, recorded: &[Recorded<'a>], stored: &Entries) -> Plan<'a> {
    let entries = entries(tree, recorded);
    // Any test may use any label, so only a whole run can tell that a number is no longer reached.
    let whole = !(0..tree.nodes.len()).any(|id| tree.cut_short(id));
    let reached: HashSet<_> = entries.iter().map(|entry| &entry.key).collect();
    let users: HashMap<_, _> = entries.iter().map(|entry| (name_in(&entry.key), entry.node)).collect();
    let unreached = stored.keys().filter(|key| whole && !reached.contains(key));
    let stale = unreached.filter_map(|key| Some((*users.get(name_in(key))?, key.clone())));
    Plan { obsolete: stale.collect(), entries }
}

pub fn name_in(key: &str) -> &str {
    key.rsplit_once("~(").map_or(key, |(name, _)| name)
}

pub fn entries<'a>(tree: &Tree, recorded: &[Recorded<'a>]) -> Vec<Entry<'a>> {
    let mut counts = HashMap::new();
    let mut entries = Vec::new();
    for &(node, snapshot) in recorded {
        let name = snapshot.name.as_deref().filter(|label| !label.is_empty()).unwrap_or(match snapshot.phase {
            Phase::Body => &tree.nodes[node].name,
            Phase::Hook(HookKind::BeforeAll) => "before hook",
            Phase::Hook(HookKind::BeforeEach) => "beforeEach hook",
            Phase::Hook(HookKind::AfterEach) => "afterEach hook",
            Phase::Hook(HookKind::AfterAll) => "after hook",
        });
        let count = counts.entry((node, name)).or_insert(0);
        let (key, printed) = (format!("{name}~({count})"), snapshot.value.print_for_harness());
        *count += 1;
        entries.push(Entry { node, snapshot, key, printed, candidates: None });
    }
    entries
}
