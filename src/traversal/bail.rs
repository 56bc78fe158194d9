//! `--bail`, across files and threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops all the files of a run at its first failure. The default one never does.
#[derive(Clone, Debug, Default)]
pub struct Bail {
    /// Whether anything has failed: in the whole run, and then in each attempt that this one is nested in.
    levels: Vec<Arc<AtomicBool>>,
}

impl Bail {
    pub fn new(is_wanted: bool) -> Self {
        Self { levels: Vec::from_iter(is_wanted.then(Arc::default)) }
    }

    /// One that hears of other failures and keeps its own to itself, for a run of a file that may be thrown away.
    pub fn tentative(&self) -> Self {
        let own = (!self.levels.is_empty()).then(Arc::default);
        Self { levels: self.levels.iter().cloned().chain(own).collect() }
    }

    pub fn note_failure(&self) {
        if let Some(has_failed) = self.levels.last() {
            has_failed.store(true, Ordering::Relaxed);
        }
    }

    /// Whether nothing more may start, except clean-up hooks.
    pub fn has_struck(&self) -> bool {
        self.levels.iter().any(|has_failed| has_failed.load(Ordering::Relaxed))
    }
}
