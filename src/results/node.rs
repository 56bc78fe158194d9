//! The tree of groups and tests, with their verdicts.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Caller, Cause, Failure, Phase, Stack, Traits};
use crate::value::Value;

/// A group or a test, with everything that happened while it was current.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub kind: Kind,
    /// Its own name. A file's root has none.
    pub name: String,
    /// Whether it passes by failing, as `throws` does.
    pub negated: bool,
    /// Needed only while the file runs.
    #[serde(skip)]
    pub traits: Traits,
    /// The verdict on its own body and hooks, whatever its children did.
    pub status: Status,
    /// The first cause comes first; later ones come from clean-up hooks and snapshots.
    pub failures: Vec<Failure>,
    pub output: Vec<Output>,
    /// Taken away again once they have been compared with the stored ones.
    #[serde(skip)]
    pub snapshots: Vec<RecordedSnapshot>,
    /// The callbacks that ran for a test with fresh state. Needed only while the file runs.
    #[serde(skip)]
    pub steps: Vec<Step>,
    /// In the order of declaration.
    pub children: Vec<Node>,
    pub duration: Duration,
    /// The change in live heap blocks, when the heap is traced.
    pub heap_delta: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Group,
    Test,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Passed,
    Failed,
    Todo,
    Skipped(Skip),
    /// A failed hook or enclosing body stopped it, and is reported as the failure.
    NotRun,
    /// The planner could not let it run, which fails the run. Holds the reason in words.
    Blocked(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skip {
    /// The test file itself asked for it.
    Asked,
    /// A name filter left it out.
    Filtered,
    /// An `only` elsewhere left it out.
    Unfocused,
}

/// One hook or body in a test's run.
#[derive(Clone, Debug)]
pub struct Step {
    pub phase: Phase,
    /// How far below the root the node is that owns the callback.
    pub owner_depth: usize,
    /// How many of the test's outputs it made.
    pub output_count: usize,
    /// Kept even if it was expected.
    pub failure: Option<Box<Failure>>,
}

/// Something that the guest printed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Output {
    /// From `log`.
    Value { value: Value, stack: Stack },
    /// From `trace`.
    Trace {
        message: String,
        #[serde(with = "crate::value::float_bits::each")]
        numbers: Vec<f64>,
        stack: Stack,
        caller: Caller,
    },
    /// Whole lines, without the last line end.
    Text { stream: Stream, text: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    Stdout,
    Stderr,
    /// A test's comment on itself, such as `t.diagnostic`.
    Diagnostic,
}

/// A value that the guest asked to have compared with its stored text.
#[derive(Clone, Debug)]
pub struct RecordedSnapshot {
    pub family: Family,
    pub name: Option<String>,
    pub value: Value,
    pub phase: Phase,
    pub stack: Stack,
    /// Its place among the snapshots of its file, in the order of recording.
    pub order: u32,
    /// In a hook, how many nodes below the root had begun to run. as-pect 8.1 names it after the last.
    pub nodes_begun: Option<usize>,
}

/// The test API that recorded a snapshot, which decides its file, its key and its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    AsPect,
    AsHarness,
}

impl Status {
    pub fn fails_the_run(&self) -> bool {
        matches!(self, Self::Failed | Self::Blocked(_))
    }
}

impl Node {
    pub fn new(kind: Kind, name: impl Into<String>, status: Status) -> Self {
        Self {
            kind,
            name: name.into(),
            negated: false,
            traits: Traits::default(),
            status,
            failures: Vec::new(),
            output: Vec::new(),
            snapshots: Vec::new(),
            steps: Vec::new(),
            children: Vec::new(),
            duration: Duration::ZERO,
            heap_delta: 0,
        }
    }

    /// The root of a file in which nothing ran.
    pub fn empty_root() -> Self {
        Self::new(Kind::Group, "", Status::NotRun)
    }

    pub fn fail(&mut self, failure: impl Into<Failure>) {
        self.status = Status::Failed;
        self.failures.push(failure.into());
    }

    pub fn ran(&self) -> bool {
        matches!(self.status, Status::Passed | Status::Failed)
    }

    /// Whether a focus or a filter left it out.
    pub fn is_hidden(&self) -> bool {
        matches!(self.status, Status::Skipped(Skip::Unfocused | Skip::Filtered))
    }

    /// The node that these positions among children lead to, which must exist.
    pub fn descendant(&mut self, slot: &[usize]) -> &mut Self {
        slot.iter().fold(self, |node, position| &mut node.children[*position])
    }

    /// Whether nothing failed or was blocked in it or below it.
    pub fn is_ok(&self) -> bool {
        !self.status.fails_the_run() && self.children.iter().all(Self::is_ok)
    }

    /// Whether the instance went while its own body or hooks ran.
    pub fn lost_its_harness(&self) -> bool {
        self.failures.iter().any(|failure| matches!(failure.cause, Cause::HarnessLost(_)))
    }

    /// It and everything below it, parents first.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// Visits it and everything below it, parents first, each with its ancestors from the outermost.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&[&'a Node], &'a Node)) {
        self.walk_below(&mut Vec::new(), visit);
    }

    fn walk_below<'a>(&'a self, ancestors: &mut Vec<&'a Node>, visit: &mut impl FnMut(&[&'a Node], &'a Node)) {
        visit(ancestors, self);
        ancestors.push(self);
        for child in &self.children {
            child.walk_below(ancestors, visit);
        }
        ancestors.pop();
    }
}
