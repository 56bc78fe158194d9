//! Runs a file's tree of tests. It owns order, filters, hooks and verdicts, and knows no engine.
//!
//! Tests of the globals run first, in one instance. Each node of a library is handed over from there, to run with
//! everything below it on fresh state.

mod bail;
mod body;
mod cores;
mod filter;
mod isolated;
mod shared;
#[cfg(test)]
mod tests;

use std::time::Instant;

pub use self::bail::Bail;
pub use self::cores::Cores;
pub use self::filter::{Filter, Pattern, Place};
pub use self::isolated::{Probe, probe};
use crate::harness::SavedState;
use crate::host::{Callback, Observed, Scene};
use crate::results::{Cause, FileError, Node, Planning};

/// Groups and tests may nest this deep.
pub const MAX_DEPTH: usize = 200;

/// One running copy of a spec.
pub trait Program {
    /// Runs the top-level code.
    fn start(&mut self) -> Observed;

    fn call(&mut self, callback: Callback, scene: Scene) -> Observed;

    fn collect_garbage(&mut self) -> Observed;

    /// How many heap blocks are allocated, if the heap is traced.
    fn live_blocks(&mut self) -> Option<usize>;

    fn save(&mut self) -> Result<SavedState, Cause>;

    fn restore(&mut self, state: SavedState) -> Result<(), Cause>;

    fn forget(&mut self, state: SavedState);

    /// Says whether what runs next only repeats what has run already, and so adds nothing to coverage.
    /// Returns what was said before.
    fn set_repeating(&mut self, is_repeating: bool) -> bool;
}

/// Makes one more copy of a spec, on the calling thread.
pub type Open<'a> = &'a (dyn Fn() -> Result<Box<dyn Program + 'a>, FileError> + Sync);

/// Hears each test's name as it starts.
pub type Starting<'a> = &'a (dyn Fn(&str) + Sync);

/// How a file is traversed.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub filter: Filter,
    pub cores: Cores,
    pub bail: Bail,
    /// Whether the tests of one file may run on several instances at once.
    pub spread: bool,
}

#[derive(Debug)]
pub struct Traversed {
    pub root: Node,
    /// Absent when no test has fresh state.
    pub planning: Option<Planning>,
    pub warnings: Vec<String>,
}

/// Runs everything that a spec declares.
pub fn traverse<'a>(open: Open<'a>, options: &'a Options, starting: Starting<'a>) -> Result<Traversed, FileError> {
    let _core = options.cores.take();
    let started = Instant::now();
    let mut program = open()?;
    let shared::Outcome { root, handovers, untouched } = shared::run(&mut *program, options, starting);
    let mut traversed = Traversed { root, planning: None, warnings: Vec::new() };
    if !handovers.is_empty() {
        let instance = untouched.map(|body| (program, body, started.elapsed()));
        isolated::run(isolated::Context { open, options, starting }, instance, &handovers, &mut traversed);
    }
    traversed.root.duration = started.elapsed();
    Ok(traversed)
}

fn too_deep() -> Cause {
    Cause::Misuse(format!("tests and groups may nest at most {MAX_DEPTH} deep"))
}
