//! The rules, the same for both families, that decide what fails and what is stored.

use std::collections::{HashMap, HashSet};

use super::store::{self, Store};
use super::syntax::with_line_feeds;
use super::tree::{NodeId, Tree};
use super::{Mode, Outcome};
use crate::results::{Cause, Failure, Family, RecordedSnapshot};
use crate::value::{Printed, TooLarge};

const UNCERTAIN: &str = "Its key depends on tests that did not finish, so only a run of the whole file can store it.";

/// A file's snapshots under their keys.
pub struct Plan<'a> {
    /// In the order of recording.
    pub entries: Vec<Entry<'a>>,
    /// The stored keys that nothing records any more, each with the node that fails for it.
    pub obsolete: Vec<(NodeId, String)>,
}

pub struct Entry<'a> {
    pub node: NodeId,
    pub snapshot: &'a RecordedSnapshot,
    pub key: String,
    pub printed: Result<Printed, TooLarge>,
    /// When its key is uncertain, the positions of the stored entries that it could be.
    pub candidates: Option<Vec<usize>>,
}

pub struct Ledger<'a> {
    tree: &'a Tree<'a>,
    store: &'a mut Store,
    mode: Mode,
    outcome: &'a mut Outcome,
}

impl<'a> Ledger<'a> {
    pub fn new(tree: &'a Tree, store: &'a mut Store, mode: Mode, outcome: &'a mut Outcome) -> Self {
        // as-harness adds a snapshot only when it is asked to.
        let mode = if store.family == Family::AsHarness && mode == Mode::AddNew { Mode::Check } else { mode };
        Self { tree, store, mode, outcome }
    }

    /// Tells whether the store has changed.
    pub fn settle(mut self, plan: Plan) -> bool {
        let mut first_texts = HashMap::new();
        let mut to_store = Vec::new();
        for entry in &plan.entries {
            match &entry.printed {
                Err(limit) => self.refuse(entry, &format!("cannot be taken: {limit}")),
                Ok(printed) if *first_texts.entry(&entry.key).or_insert(&printed.text) != &printed.text => {
                    self.refuse(entry, "clashes with another test's of the same name: give each its own label");
                }
                Ok(printed) => to_store.extend(self.compare(entry, printed).map(|text| (entry, text))),
            }
        }

        // Only now is it known which nodes pass, since a later snapshot may have failed one.
        to_store.retain(|(entry, _)| self.tree.passed(entry.node) && !self.outcome.failures.contains_key(&entry.node));
        let mut changed = !to_store.is_empty();
        for (entry, text) in to_store {
            let tally = &mut self.outcome.tally;
            match self.store.entries.insert(entry.key.clone(), text.clone()) {
                None => tally.added += 1,
                Some(old) if old == text => tally.matched += 1,
                Some(_) => {
                    tally.changed += 1;
                    tally.rewritten += 1;
                }
            }
        }
        changed |= self.settle_obsolete(plan.obsolete);
        if self.mode == Mode::Update && self.store.family == Family::AsPect {
            self.sort_as_recorded(&plan.entries);
        }
        changed
    }

    /// Gives the text to store, if the entry is new or changed and the mode allows that.
    fn compare(&mut self, entry: &Entry, printed: &Printed) -> Option<String> {
        let pieces: Vec<_> = printed.around_table_indices().map(|piece| self.as_stored(piece)).collect();
        let stored = self.store.entries.get(&entry.key);
        let matched = match &entry.candidates {
            None => stored.is_some_and(|stored| matches(stored, &pieces)),
            Some(positions) => positions.iter().any(|&position| matches(&self.store.entries[position], &pieces)),
        };
        if matched {
            self.outcome.tally.matched += 1;
            return None;
        }
        let recorded = self.as_stored(&printed.text);
        let allowed = self.mode == Mode::Update || (self.mode == Mode::AddNew && stored.is_none());
        match (&entry.candidates, stored) {
            (None, _) if allowed => return Some(recorded),
            (Some(_), None) if allowed => {
                self.outcome.warnings.push(format!("snapshot `{}` was not stored. {UNCERTAIN}", entry.key));
            }
            (_, stored) => {
                let tally = &mut self.outcome.tally;
                match stored {
                    Some(_) => tally.changed += 1,
                    None => tally.missing += 1,
                }
                let mut failure = self.failure(&entry.key, stored.cloned(), Some(recorded));
                failure.notes.extend(entry.candidates.as_ref().map(|_| UNCERTAIN.to_owned()));
                self.fail(entry, failure);
            }
        }
        None
    }

    fn settle_obsolete(&mut self, obsolete: Vec<(NodeId, String)>) -> bool {
        self.outcome.tally.removed += obsolete.len();
        if self.mode == Mode::Update {
            let keys: HashSet<_> = obsolete.into_iter().map(|(_, key)| key).collect();
            self.store.entries.retain(|key, _| !keys.contains(key));
            self.outcome.tally.dropped += keys.len();
            return !keys.is_empty();
        }
        for (node, key) in obsolete {
            let failure = self.failure(&key, self.store.entries.get(&key).cloned(), None);
            self.outcome.failures.entry(node).or_default().push(failure);
        }
        false
    }

    /// After a whole run, the file is the one that an update from nothing would give.
    fn sort_as_recorded(&mut self, entries: &[Entry]) {
        let order: HashMap<_, _> = entries.iter().enumerate().map(|(position, entry)| (&entry.key, position)).collect();
        if self.store.entries.keys().all(|key| order.contains_key(key)) {
            self.store.entries.sort_by_cached_key(|key, _| order[key]);
        }
    }

    fn as_stored(&self, text: &str) -> String {
        match self.store.family {
            Family::AsPect => with_line_feeds(text),
            Family::AsHarness => text.to_owned(),
        }
    }

    fn failure(&self, key: &str, stored: Option<String>, recorded: Option<String>) -> Failure {
        let (trouble, remedy) = match (&stored, &recorded) {
            (Some(_), Some(_)) => ("snapshot mismatch", "replace it in"),
            (Some(_), None) => ("stale snapshot entry", "remove it from"),
            (None, _) if self.store.exists => ("snapshot missing entry", "add it to"),
            (None, _) => ("snapshot missing file", "create"),
        };
        let path = &self.store.path;
        let file = path.strip_prefix(store::FOLDER).unwrap_or(path).trim_start_matches('/');
        Failure {
            message: (self.store.family == Family::AsHarness).then(|| format!("{trouble}: {file} :: {key}")),
            notes: vec![format!("Run with --update-snapshots to {remedy} {path}")],
            ..Cause::Snapshot { key: key.to_owned(), stored, recorded }.into()
        }
    }

    fn refuse(&mut self, entry: &Entry, reason: &str) {
        self.fail(entry, Cause::Check(format!("snapshot `{}` {reason}", entry.key)).into());
    }

    fn fail(&mut self, entry: &Entry, failure: Failure) {
        let failure = Failure { phase: entry.snapshot.phase, stack: entry.snapshot.stack.clone(), ..failure };
        self.outcome.failures.entry(entry.node).or_default().push(failure);
    }
}

/// Whether `stored` is the pieces with any table index between them.
fn matches(stored: &str, pieces: &[String]) -> bool {
    let rest = pieces.iter().enumerate().try_fold(stored, |rest, (position, piece)| {
        rest.trim_start_matches(|character: char| position > 0 && character.is_ascii_digit()).strip_prefix(piece)
    });
    rest == Some("")
}
