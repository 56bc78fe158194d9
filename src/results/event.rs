//! The stream through which reporters follow a run.

use super::{FileResult, RunResult};

/// One step of a run. Every reporter sees the same events in the same order.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    RunStarted {
        files: usize,
    },
    /// For live progress only: these arrive as tests start, so their order varies between runs.
    TestStarted {
        file: &'a str,
        name: &'a str,
    },
    /// Files arrive in the order of discovery, whichever finished first.
    FileFinished(&'a FileResult),
    RunFinished(&'a RunResult),
}
