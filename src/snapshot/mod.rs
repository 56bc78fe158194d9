//! Compares recorded snapshots with the stored ones, and stores new ones.

use serde::{Deserialize, Serialize};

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
    pub removed: usize,
}
