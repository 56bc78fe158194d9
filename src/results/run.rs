//! The results of a file and of a run, and the exit code that follows from them.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{Kind, Node, Planning, Shard, Status};
use crate::coverage::Coverage;
use crate::snapshot;

/// Everything that one spec file gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileResult {
    /// Relative to the project's root, with forward slashes.
    pub path: String,
    pub origin: Origin,
    /// The compiler's warnings and the runner's, as plain text.
    pub warnings: Vec<String>,
    /// What went wrong outside every test.
    pub error: Option<FileError>,
    pub root: Node,
    /// Absent when no test has fresh state.
    pub planning: Option<Planning>,
    pub snapshots: snapshot::Tally,
    pub snapshot_claims: Vec<snapshot::Claim>,
    /// Moves into the run's coverage once all files have finished.
    pub coverage: Option<Coverage>,
    pub started: SystemTime,
    /// The time in the harness, without compiling.
    pub duration: Duration,
}

/// Where a file's module came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Compiled,
    Cached,
    Prebuilt,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum FileError {
    /// Holds the compiler's diagnostics.
    #[error("did not compile\n{0}")]
    Compile(String),
    /// A worker or a harness could not start, or died.
    #[error("could not run: {0}")]
    Infrastructure(String),
    /// The module or a file beside it, such as its snapshot file, cannot be used.
    #[error("{0}")]
    Input(String),
}

impl FileResult {
    pub fn new(path: impl Into<String>, origin: Origin) -> Self {
        Self {
            path: path.into(),
            origin,
            warnings: Vec::new(),
            error: None,
            root: Node::empty_root(),
            planning: None,
            snapshots: snapshot::Tally::default(),
            snapshot_claims: Vec::new(),
            coverage: None,
            started: SystemTime::now(),
            duration: Duration::ZERO,
        }
    }

    pub fn is_ok(&self) -> bool {
        self.error.is_none() && self.root.is_ok()
    }

    /// Whether it was not even started, for no fault of its own.
    pub fn was_left_out(&self) -> bool {
        self.error.is_none() && self.root.status == Status::NotRun
    }

    pub fn exit(&self) -> Exit {
        match self.error {
            Some(FileError::Infrastructure(_)) => Exit::Infrastructure,
            Some(FileError::Compile(_)) => Exit::Compile,
            _ if self.root.nodes().any(Node::lost_its_harness) => Exit::Infrastructure,
            _ if self.is_ok() => Exit::Passed,
            _ => Exit::Failed,
        }
    }
}

/// Everything that a run gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunResult {
    pub files: Vec<FileResult>,
    /// The name of the harness that ran them.
    pub harness: String,
    /// The seed of the random order in which the tests ran, if they did.
    pub shuffle: Option<u64>,
    /// Reasons to fail that belong to no file, such as that nothing ran.
    pub problems: Vec<String>,
    /// Present if it ran only a share of the specs.
    pub shard: Option<Shard>,
    pub coverage: Option<Coverage>,
    pub started: SystemTime,
    pub duration: Duration,
}

impl RunResult {
    pub fn exit(&self) -> Exit {
        let own = if self.problems.is_empty() { Exit::Passed } else { Exit::Failed };
        self.files.iter().map(FileResult::exit).fold(own, Exit::max)
    }

    /// Every group and test of every file.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.files.iter().flat_map(|file| file.root.nodes())
    }

    pub fn tally(&self) -> Tally {
        Tally::of(&self.files)
    }
}

/// The exit codes. When several apply, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed = 0,
    /// Something failed or was blocked, nothing ran, or the usage or config is bad.
    Failed = 1,
    Compile = 2,
    /// A harness or a worker could not start, or died.
    Infrastructure = 3,
}

/// Tests, counted by status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub todo: usize,
    pub skipped: usize,
    pub not_run: usize,
    pub blocked: usize,
}

impl Tally {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a FileResult>) -> Self {
        let mut tally = Self::default();
        let nodes = files.into_iter().flat_map(|file| file.root.nodes());
        for test in nodes.filter(|node| node.kind == Kind::Test) {
            *tally.count_of(&test.status) += 1;
        }
        tally
    }

    fn count_of(&mut self, status: &Status) -> &mut usize {
        match status {
            Status::Passed => &mut self.passed,
            Status::Failed => &mut self.failed,
            Status::Todo => &mut self.todo,
            Status::Skipped(_) => &mut self.skipped,
            Status::NotRun => &mut self.not_run,
            Status::Blocked(_) => &mut self.blocked,
        }
    }

    pub fn ran(&self) -> usize {
        self.passed + self.failed
    }

    pub fn total(&self) -> usize {
        self.ran() + self.todo + self.skipped + self.not_run + self.blocked
    }
}
