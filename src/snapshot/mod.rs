//! Compares recorded snapshots with the stored ones, and stores new ones.

mod aspect;
mod harness;
mod ledger;
mod preview;
mod sharing;
mod store;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use self::ledger::Ledger;
pub use self::preview::Preview;
pub use self::sharing::{Claim, clashes};
use self::store::{Error, Store};
use self::tree::{NodeId, Recorded, Tree};
use crate::results::{Failure, Family, FileError, FileResult};
use crate::sync::lock;

/// Whether a run may write snapshot files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Store new snapshots; a changed one fails.
    #[default]
    AddNew,
    /// Write nothing; a new snapshot fails too.
    Check,
    /// Store what was recorded, and drop what nothing records any more.
    Update,
}

/// One file's snapshots, counted by what became of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub matched: usize,
    pub added: usize,
    pub changed: usize,
    /// Stored, but no longer recorded.
    pub removed: usize,
    /// Recorded, but neither stored nor allowed to be.
    pub missing: usize,
    /// How many of the changed ones were written, and so failed nothing.
    pub rewritten: usize,
    /// How many of the removed ones were taken out of the file, and so failed nothing.
    pub dropped: usize,
}

/// What the snapshots of a spec file mean for its result.
#[derive(Default)]
struct Outcome {
    tally: Tally,
    failures: HashMap<NodeId, Vec<Failure>>,
    warnings: Vec<String>,
    claims: Vec<Claim>,
}

/// Where a spec's snapshots may be stored, from the project's root.
pub fn files_of(root: &Path, spec: &str) -> impl Iterator<Item = String> {
    [Family::AsPect, Family::AsHarness].into_iter().map(|family| store::location(root, spec, family))
}

/// Takes the snapshots that a file's nodes recorded, fails the nodes whose snapshots are wrong, and writes
/// what `mode` allows. `root` is the project's.
pub fn settle(root: &Path, file: &mut FileResult, mode: Mode) {
    let mut outcome = Outcome::default();
    if file.error.is_none() {
        let tree = Tree::new(&file.root);
        let mut families = [Family::AsPect, Family::AsHarness].into_iter();
        let settled =
            families.try_for_each(|family| settle_family(root, &file.path, &tree, family, mode, &mut outcome));
        file.error = settled.err().map(|error| FileError::Input(error.to_string()));
    }
    tree::for_each_mut(&mut file.root, |id, node| {
        node.snapshots = Vec::new();
        for failure in outcome.failures.remove(&id).unwrap_or_default() {
            node.fail(failure);
        }
    });
    (file.snapshots, file.snapshot_claims) = (outcome.tally, outcome.claims);
    file.warnings.append(&mut outcome.warnings);
}

fn settle_family(
    root: &Path,
    spec: &str,
    tree: &Tree,
    family: Family,
    mode: Mode,
    outcome: &mut Outcome,
) -> Result<(), Error> {
    by_source(spec, tree, family).into_iter().try_for_each(|(source, recorded)| {
        // Specs that share a helper share its snapshot file, so they take turns at rewriting it.
        static REWRITING: Mutex<()> = Mutex::new(());
        let _turn = (family == Family::AsHarness && mode == Mode::Update).then(|| lock(&REWRITING));
        settle_source(root, source, tree, &recorded, family, mode, outcome)
    })
}

/// as-harness stores a snapshot with the file that holds the call.
fn by_source<'a>(spec: &'a str, tree: &Tree<'a>, family: Family) -> BTreeMap<&'a str, Vec<Recorded<'a>>> {
    let mut by_source = BTreeMap::from([(spec, Vec::new())]);
    for (node, snapshot) in tree.recorded(family) {
        let caller = (family == Family::AsHarness).then(|| snapshot.stack.project_file()).flatten();
        by_source.entry(caller.unwrap_or(spec)).or_default().push((node, snapshot));
    }
    by_source
}

fn settle_source<'a>(
    root: &Path,
    source: &str,
    tree: &Tree<'a>,
    recorded: &[Recorded<'a>],
    family: Family,
    mode: Mode,
    outcome: &mut Outcome,
) -> Result<(), Error> {
    let mut store = match Store::read(root, source, family) {
        Err(Error::OtherFamily { .. }) if recorded.is_empty() => return Ok(()),
        store => store?,
    };
    if recorded.is_empty() && store.entries.is_empty() {
        return Ok(());
    }
    let plan = match family {
        Family::AsPect => aspect::plan(tree, recorded, &store.entries),
        Family::AsHarness => harness::plan(tree, recorded, &store.entries),
    };
    if family == Family::AsHarness && mode == Mode::Update {
        outcome.claims.extend(sharing::claims(&store.path, &plan.entries));
    }
    if Ledger::new(tree, &mut store, mode, outcome).settle(plan) {
        store.write(root)?;
    }
    Ok(())
}
