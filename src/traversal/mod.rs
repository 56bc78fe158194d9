//! Runs a file's tree of tests. It owns order, filters, hooks and verdicts, and knows no engine.
//!
//! Tests of the globals run first, in one instance. Each node of a library is handed over from there, to run with
//! everything below it on fresh state.

mod bail;
mod body;
mod cores;
mod filter;
mod focus;
mod isolated;
mod leaks;
mod shared;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

pub use self::bail::Bail;
pub use self::cores::Cores;
pub use self::filter::{Filter, Place};
use self::focus::Focus;
pub use self::isolated::{Probe, probe};
pub use self::leaks::Census;
use crate::harness::SavedState;
use crate::host::{Callback, Declared, Observed, Scene};
use crate::results::{Cause, Failure, FileError, Node, Planning, Stack};
use crate::snapshot;

/// Groups and tests may nest this deep.
pub const MAX_DEPTH: usize = 200;

/// One running copy of a spec.
pub trait Program {
    /// Runs the top-level code.
    fn start(&mut self) -> Observed;

    fn call(&mut self, callback: Callback, scene: Scene) -> Observed;

    /// Where a callback begins in the source.
    fn locate(&mut self, callback: Callback) -> Stack;

    /// Whether any of its code uses the `.only` of the globals.
    fn may_focus(&mut self) -> bool;

    fn collect_garbage(&mut self) -> Observed;

    /// Collects garbage and counts what is left.
    fn census(&mut self) -> Result<Census, Cause>;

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
    /// Whether the tests of the globals get fresh state too.
    pub isolate: bool,
    /// The seed of a random order.
    pub shuffle: Option<u64>,
    /// For properties, in place of the run's.
    pub seed: Option<u64>,
    pub forbid_focus: bool,
    pub detect_leaks: bool,
    pub snapshots: Option<Arc<snapshot::Preview>>,
}

#[derive(Clone, Copy)]
struct Context<'a> {
    open: Open<'a>,
    options: &'a Options,
    starting: Starting<'a>,
}

impl Context<'_> {
    /// How many tests of the file may run at once.
    fn width(&self) -> NonZeroUsize {
        if self.options.spread { self.options.cores.count } else { NonZeroUsize::MIN }
    }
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
    let mut found = None;
    if program.may_focus() {
        found = Focus::find(program, open)?;
        program = open()?;
    }
    let context = Context { open, options, starting };
    let shared::Outcome { root, handovers, untouched, focus } = shared::run(&mut *program, context, found.as_ref());
    let mut traversed = Traversed { root, planning: None, warnings: Vec::new() };
    if !handovers.is_empty() {
        let instance = untouched.map(|body| (program, body, started.elapsed()));
        isolated::run(context, instance, &handovers, &mut traversed);
    }
    if let Some(made_at) = found.map(|found| found.made_at).or(focus).filter(|_| options.forbid_focus) {
        traversed.root.fail(focus::refusal(made_at));
    }
    traversed.root.duration = started.elapsed();
    Ok(traversed)
}

fn unexpected_pass(program: &mut dyn Program, test: &Declared) -> Failure {
    let stack = test.body.map(|body| program.locate(body)).unwrap_or_default();
    Failure { message: test.message.clone(), stack, ..Cause::UnexpectedPass.into() }
}

fn too_deep() -> Cause {
    Cause::Misuse(format!("tests and groups may nest at most {MAX_DEPTH} deep"))
}
