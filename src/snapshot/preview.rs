//! Tells, while a file still runs, whether a test will fail for as-harness's snapshots, so that its dependents can wait.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::ledger::{Ledger, Plan};
use super::store::Store;
use super::tree::Tree;
use super::{Mode, Outcome, by_source, harness};
use crate::results::{Family, Node};
use crate::sync::lock;

#[derive(Debug)]
pub struct Preview {
    root: PathBuf,
    spec: String,
    /// By source file. One that cannot be read fails the whole spec later.
    stores: Mutex<HashMap<String, Option<Store>>>,
}

impl Preview {
    /// In an update, no snapshot fails for what is stored.
    pub fn new(root: &Path, spec: &str, mode: Mode) -> Option<Self> {
        (mode != Mode::Update).then(|| Self { root: root.to_owned(), spec: spec.to_owned(), stores: Mutex::default() })
    }

    pub fn fails(&self, test: &Node) -> bool {
        if test.snapshots.is_empty() {
            return false;
        }
        let (tree, mut outcome, mut stores) = (Tree::new(test), Outcome::default(), lock(&self.stores));
        for (source, recorded) in by_source(&self.spec, &tree, Family::AsHarness) {
            let read = || Store::read(&self.root, source, Family::AsHarness).ok();
            if let Some(store) = stores.entry(source.to_owned()).or_insert_with(read) {
                let plan = Plan { entries: harness::entries(&tree, &recorded), obsolete: Vec::new() };
                Ledger::new(&tree, store, Mode::Check, &mut outcome).settle(plan);
            }
        }
        !outcome.failures.is_empty()
    }
}
