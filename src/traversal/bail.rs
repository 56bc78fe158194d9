use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops all the files of a run at its first failure. The default one never does.
#[derive(Clone, Debug, Default)]
pub struct Bail(Option<Arc<AtomicBool>>);

impl Bail {
    pub fn new(is_wanted: bool) -> Self {
        Self(is_wanted.then(Arc::default))
    }

    pub fn note_failure(&self) {
        if let Some(has_failed) = &self.0 {
            has_failed.store(true, Ordering::Relaxed);
        }
    }

    /// Whether nothing more may start, except clean-up hooks.
    pub fn has_struck(&self) -> bool {
        self.0.as_ref().is_some_and(|has_failed| has_failed.load(Ordering::Relaxed))
    }
}
