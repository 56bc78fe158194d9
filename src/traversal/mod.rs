//! Runs a file's tree of tests. It owns order, filters, hooks and verdicts, and knows no engine.

mod filter;
mod shared;

pub use self::filter::{Filter, Pattern};
use crate::harness::SavedState;
use crate::host::{Callback, Observed};
use crate::results::{Cause, Node};

/// Groups and tests may nest this deep.
const MAX_DEPTH: usize = 200;

/// One running copy of a spec.
pub trait Program {
    /// Runs the top-level code.
    fn start(&mut self) -> Observed;

    fn call(&mut self, callback: Callback) -> Observed;

    fn collect_garbage(&mut self) -> Observed;

    /// How many heap blocks are allocated, if the heap is traced.
    fn live_blocks(&mut self) -> Option<usize>;

    fn save(&mut self) -> Result<SavedState, Cause>;

    fn restore(&mut self, state: SavedState) -> Result<(), Cause>;

    fn forget(&mut self, state: SavedState);
}

/// How a file is traversed.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub filter: Filter,
}

/// Runs everything that `program` declares, and returns the root. `starting` hears each test's name as it starts.
pub fn traverse(program: &mut dyn Program, options: &Options, starting: &(dyn Fn(&str) + Sync)) -> Node {
    shared::Traversal::new(program, options, starting).run()
}
