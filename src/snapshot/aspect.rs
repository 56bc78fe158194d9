//! as-pect's keys. 9.0 names a snapshot by the path to its node, and 8.1 by the node's own name.

use std::collections::{HashMap, HashSet};

use super::ledger::{Entry, Plan};
use super::syntax::{Entries, with_line_feeds};
use super::tree::{NodeId, Recorded, Tree};
use crate::results::{HookKind, Kind, Node, Phase, Status};
use crate::value::Profile;

const SEPARATOR: &str = "!~";

/// Uses the scheme that the stored keys have, and 9.0's for a new file.
pub fn plan<'a>(tree: &Tree, recorded: &[Recorded<'a>], stored: &Entries) -> Plan<'a> {
    let paths = paths(tree);
    let names: Vec<_> = tree.nodes.iter().map(|node| with_line_feeds(&node.name)).collect();
    let begun: Vec<_> = (0..names.len()).filter(|&id| tree.nodes[id].ran()).collect();
    let by_path = number(recorded, |&(node, _)| &paths[node]);
    let by_name = number(recorded, |(node, snapshot)| {
        &names[*snapshot.nodes_begun.and_then(|count| begun.get(count)).unwrap_or(node)]
    });
    let hits = |keys: &[Key]| keys.iter().filter(|key| stored.contains_key(&key.text())).count();
    let has_names = match hits(&by_name).cmp(&hits(&by_path)) {
        std::cmp::Ordering::Equal => !stored.keys().all(|key| could_be_path(key)),
        order => order.is_gt(),
    };
    if has_names { plan_by_name(tree, by_name, &names, stored) } else { plan_by_path(tree, by_path, &paths, stored) }
}

struct Key<'a> {
    recorded: Recorded<'a>,
    /// What the keys that are numbered together start with.
    series: String,
    number: usize,
}

impl<'a> Key<'a> {
    fn text(&self) -> String {
        numbered(&self.series, self.number)
    }

    fn into_entry(self, profile: &Profile, uncertain: bool, stored: &Entries) -> Entry<'a> {
        let (node, snapshot) = self.recorded;
        // Snapshots that were not recorded can only have made its number too low.
        let later = (self.number..).map_while(|number| stored.get_index_of(&numbered(&self.series, number)));
        let candidates = uncertain.then(|| later.collect());
        Entry { node, snapshot, key: self.text(), printed: snapshot.value.print_whole(profile), candidates }
    }
}

fn numbered(name: &str, number: usize) -> String {
    format!("{name}[{number}]")
}

fn number<'a, 'o>(recorded: &[Recorded<'a>], owner: impl Fn(&Recorded) -> &'o str) -> Vec<Key<'a>> {
    let mut counts = HashMap::new();
    let key = |&(node, snapshot): &Recorded<'a>| {
        let series =
            [owner(&(node, snapshot)), SEPARATOR, &with_line_feeds(snapshot.name.as_deref().unwrap_or(""))].concat();
        let count = counts.entry(series.clone()).or_insert(0);
        *count += 1;
        Key { recorded: (node, snapshot), series, number: *count - 1 }
    };
    recorded.iter().map(key).collect()
}

/// Each node's path, such as `math[0]!~adds[1]`.
fn paths(tree: &Tree) -> Vec<String> {
    let mut siblings = HashMap::new();
    let mut paths = vec![String::new()];
    for (node, &parent) in tree.nodes.iter().zip(&tree.parents).skip(1) {
        let earlier = siblings.entry((parent, &node.name)).or_insert(0);
        let own = numbered(&with_line_feeds(&node.name), *earlier);
        // A todo takes no number, but its path is the one it had as a test.
        *earlier += usize::from(node.status != Status::Todo);
        paths.push(if parent == Tree::ROOT { own } else { [&paths[parent], SEPARATOR, &own].concat() });
    }
    paths
}

fn could_be_path(key: &str) -> bool {
    let ends_in_number = |owner: &str| {
        let before_digits = owner.strip_suffix(']').map(|rest| rest.trim_end_matches(|c: char| c.is_ascii_digit()));
        before_digits.is_some_and(|rest| rest.ends_with('['))
    };
    !key.contains(SEPARATOR) || owners(key).any(|owner| owner.is_empty() || ends_in_number(owner))
}

/// Every start of `key` that could name a node, shortest first. Names may hold the separator themselves.
fn owners(key: &str) -> impl Iterator<Item = &str> {
    key.match_indices(SEPARATOR).map(|(end, _)| &key[..end])
}

fn plan_by_path<'a>(tree: &Tree, keys: Vec<Key<'a>>, paths: &[String], stored: &Entries) -> Plan<'a> {
    let ids = 0..paths.len();
    // Whether a node's hooks may have run less often than usual.
    let mut partial = vec![false; paths.len()];
    let any_gap = ids.clone().any(|id| tree.cut_short(id));
    for id in ids.clone().rev() {
        // A filter spares the hooks of a group without tests.
        let node = tree.nodes[id];
        partial[id] |= any_gap && node.kind == Kind::Group && !node.children.iter().any(Node::ran);
        partial[tree.parents[id]] |= partial[id] || tree.cut_short(id);
    }
    let paths_where = |test: &dyn Fn(NodeId) -> bool| -> HashSet<_> {
        ids.clone().filter(|&id| test(id)).map(|id| paths[id].as_str()).collect()
    };
    let (unfinished, partly_run) = (paths_where(&|id| !tree.passed(id)), paths_where(&|id| partial[id]));
    let is_kept = |key: &str| {
        !tree.passed(Tree::ROOT)
            || owners(key).any(|owner| unfinished.contains(owner))
            || owners(key).last().is_some_and(|owner| partly_run.contains(owner))
    };
    let entry = |key: Key<'a>| {
        let (node, snapshot) = key.recorded;
        let per_test = matches!(snapshot.phase, Phase::Hook(HookKind::BeforeEach | HookKind::AfterEach));
        key.into_entry(&Profile::SNAPSHOT, per_test && partial[node], stored)
    };
    plan_with(keys.into_iter().map(entry).collect(), stored, is_kept)
}

fn plan_by_name<'a>(tree: &Tree, keys: Vec<Key<'a>>, names: &[String], stored: &Entries) -> Plan<'a> {
    let ids = 0..names.len();
    let first_gap = ids.clone().find(|&id| tree.cut_short(id));
    let first_gap_by_name: HashMap<_, _> =
        ids.clone().rev().filter(|&id| tree.cut_short(id)).map(|id| (&names[id], id)).collect();
    let counts: HashMap<_, _> = keys.iter().map(|key| (key.series.clone(), key.number + 1)).collect();
    let entry = |key: Key<'a>| {
        let (node, snapshot) = key.recorded;
        // What a hook records is named after a neighbour, which is another one when tests are left out.
        if snapshot.nodes_begun.is_some() && first_gap.is_some() {
            let end = |key: &str| key.rsplit_once(SEPARATOR)?.1.rsplit_once('[').map(|(name, _)| name.to_owned());
            let own = end(&key.text());
            let namesakes = stored.keys().enumerate().filter(|(_, key)| end(key) == own);
            let candidates = Some(namesakes.map(|(position, _)| position).collect());
            return Entry { candidates, ..key.into_entry(&Profile::SNAPSHOT_8, false, stored) };
        }
        // Numbers run on through all nodes of one name, and one that did not finish may hide such nodes.
        let uncertain = first_gap_by_name.get(&names[node]).is_some_and(|&gap| gap < node)
            || first_gap.is_some_and(|gap| gap < node)
                && stored.contains_key(&numbered(&key.series, counts[&key.series]));
        key.into_entry(&Profile::SNAPSHOT_8, uncertain, stored)
    };
    let mut entries: Vec<_> = keys.into_iter().map(entry).collect();

    // 8.1 stores a snapshot that it adds without being asked to under a second number.
    let taken: HashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
    for entry in &mut entries {
        let doubled = numbered(&entry.key, 0);
        if !stored.contains_key(&entry.key) && stored.contains_key(&doubled) && !taken.contains(&doubled) {
            entry.key = doubled;
        }
    }

    // A key does not say where its node is, so any but a todo could hide it.
    let any_hidden = ids.clone().any(|id| !tree.passed(id) && tree.nodes[id].status != Status::Todo);
    let todos: HashSet<_> = ids.filter(|&id| !tree.passed(id)).map(|id| names[id].as_str()).collect();
    plan_with(entries, stored, |key| any_hidden || owners(key).any(|owner| todos.contains(owner)))
}

/// A stored key that nothing recorded is the whole file's fault.
fn plan_with<'a>(entries: Vec<Entry<'a>>, stored: &Entries, is_kept: impl Fn(&str) -> bool) -> Plan<'a> {
    let recorded: HashSet<_> = entries.iter().map(|entry| &entry.key).collect();
    let obsolete = stored.keys().filter(|key| !recorded.contains(key) && !is_kept(key));
    Plan { obsolete: obsolete.map(|key| (Tree::ROOT, key.clone())).collect(), entries }
}
