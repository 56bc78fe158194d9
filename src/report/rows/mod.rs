//! Results as a flat list, for every format that has no tree.
//!
//! Whatever fails a run has a row whose verdict [fails the run](Verdict::fails_the_run).

mod aspect;

use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;
use std::{fmt, ptr};

use serde_json::Number;

pub use self::aspect::{aspect_message, by_group};
use super::explain;
use crate::results::{
    Cause, Failure, FileError, FileResult, Kind, Location, Node, Output, Phase, RunResult, Status, Stream,
};
use crate::value::Profile;
use crate::value::text::harmless;

pub struct Row<'a> {
    pub subject: Subject<'a>,
    pub verdict: Verdict,
    /// Absent for a problem of the whole run.
    pub file: Option<&'a str>,
    /// The names of the groups and tests around it, from the outermost.
    pub suite: Vec<&'a str>,
    /// The own name of the nearest group.
    pub group: &'a str,
    pub name: Cow<'a, str>,
    pub negated: bool,
    pub duration: Duration,
    pub heap_delta: i64,
    pub output: &'a [Output],
    failures: &'a [Failure],
    /// Why it fails the run, when no [`Failure`] says so.
    reason: Option<String>,
    /// The place of its nearest group among the groups of its file, parents first.
    group_position: usize,
}

/// What a row is about. Only a test has one when all is well.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Test,
    /// A group's own body, hooks or snapshots.
    Group,
    /// A file's top-level code.
    TopLevel,
    File(&'a FileError),
    /// A file that was never started, so that its tests are unknown.
    LeftOut,
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    Todo,
    Skipped,
    NotRun,
    Blocked,
}

/// Every row of a run, in the order of declaration.
pub fn of_run(run: &RunResult) -> Vec<Row<'_>> {
    run.files.iter().flat_map(of_file).chain(of_problems(run)).collect()
}

pub fn of_problems(run: &RunResult) -> Vec<Row<'_>> {
    run.problems.iter().map(|problem| Row::of_trouble(Subject::Run, None, "test run", problem.clone())).collect()
}

pub fn of_file(file: &FileResult) -> Vec<Row<'_>> {
    if file.was_left_out() {
        let row = Row::of_trouble(Subject::LeftOut, Some(&file.path), "all tests", String::new());
        return vec![Row { verdict: Verdict::NotRun, reason: None, ..row }];
    }
    let mut rows = Vec::new();
    let mut group_positions = HashMap::new();
    file.root.walk(&mut |ancestors, node| {
        let mut outwards = ancestors.iter().copied().chain([node]).rev();
        let group = outwards.find(|node| node.kind == Kind::Group).unwrap_or(&file.root);
        let next = group_positions.len();
        let group_position = *group_positions.entry(ptr::from_ref(group)).or_insert(next);
        if node.kind == Kind::Test || node.status.fails_the_run() {
            let row = Row::of_node(ancestors, node);
            rows.push(Row { file: Some(&file.path), group: &group.name, group_position, ..row });
        }
    });
    let of_error = |error| Row::of_trouble(Subject::File(error), Some(&file.path), &file.path, error.to_string());
    rows.extend(file.error.as_ref().map(of_error));
    rows
}

/// To three decimals. A whole number has no fraction, as in JavaScript.
pub fn milliseconds(duration: Duration) -> Number {
    let micros = u64::try_from(duration.as_micros()).unwrap_or(u64::MAX);
    let with_fraction = Number::from_f64(micros as f64 / 1000.0).filter(|_| micros % 1000 != 0);
    with_fraction.unwrap_or_else(|| (micros / 1000).into())
}

impl<'a> Row<'a> {
    fn of_trouble(subject: Subject<'a>, file: Option<&'a str>, name: &'a str, reason: String) -> Self {
        Self {
            subject,
            verdict: Verdict::Failed,
            file,
            suite: Vec::new(),
            group: "",
            name: name.into(),
            negated: false,
            duration: Duration::ZERO,
            heap_delta: 0,
            output: &[],
            failures: &[],
            reason: Some(harmless(&reason).into_owned()),
            group_position: 0,
        }
    }

    /// The row of a node, before it is placed in its file and group.
    pub fn of_node(ancestors: &[&'a Node], node: &'a Node) -> Self {
        let (subject, name) = match node.kind {
            Kind::Test => (Subject::Test, node.name.as_str().into()),
            Kind::Group => failed_part(node, ancestors.is_empty()),
        };
        let own_group = (node.kind == Kind::Group).then_some(node);
        let suite = ancestors.iter().copied().chain(own_group).map(|node| node.name.as_str());
        Self {
            subject,
            verdict: (&node.status).into(),
            file: None,
            suite: suite.filter(|name| !name.is_empty()).collect(),
            group: "",
            name,
            negated: node.negated,
            // A group's time is that of its tests, which have rows of their own.
            duration: if node.kind == Kind::Test { node.duration } else { Duration::ZERO },
            heap_delta: node.heap_delta,
            output: &node.output,
            failures: &node.failures,
            reason: match &node.status {
                Status::Blocked(reason) => Some(harmless(reason).into_owned()),
                _ => None,
            },
            group_position: 0,
        }
    }

    pub fn suite_name(&self) -> String {
        self.suite.join(" > ")
    }

    /// The file, the suite and the name.
    pub fn full_name(&self) -> String {
        let file = self.file.filter(|_| !matches!(self.subject, Subject::File(_)));
        file.into_iter().chain(self.suite.iter().copied()).chain([&*self.name]).collect::<Vec<_>>().join(" > ")
    }

    /// A line for each cause of failure.
    pub fn message(&self) -> Option<String> {
        self.join_causes(explain::headline, "\n")
    }

    /// Each cause of failure in full, with its source line, values and stack.
    pub fn details(&self) -> Option<String> {
        self.join_causes(explain::explanation, "\n\n")
    }

    fn join_causes(&self, describe: fn(&Failure) -> String, separator: &str) -> Option<String> {
        let causes: Vec<_> = self.reason.iter().cloned().chain(self.failures.iter().map(describe)).collect();
        (!causes.is_empty()).then(|| causes.join(separator))
    }

    pub fn actual(&self) -> Option<String> {
        explain::actual(self.failures.first()?, &Profile::SUMMARY)
    }

    pub fn expected(&self) -> Option<String> {
        explain::expected(self.failures.first()?, &Profile::SUMMARY)
    }

    pub fn stack(&self) -> Option<String> {
        Some(explain::stack(&self.failures.first()?.stack)).filter(|stack| !stack.is_empty())
    }

    pub fn location(&self) -> Option<&'a Location> {
        self.failures.first()?.stack.location()
    }

    /// The innermost place in the spec file itself.
    pub fn location_in_own_file(&self) -> Option<&'a Location> {
        let mut locations = self.failures.first()?.stack.iter().filter_map(|frame| frame.location.as_ref());
        locations.find(|location| Some(location.path.as_str()) == self.file)
    }

    pub fn stdout(&self) -> Vec<String> {
        self.printed(false)
    }

    pub fn stderr(&self) -> Vec<String> {
        self.printed(true)
    }

    fn printed(&self, to_stderr: bool) -> Vec<String> {
        let wanted = |output: &&Output| matches!(output, Output::Text { stream: Stream::Stderr, .. }) == to_stderr;
        let text = |output| harmless(&explain::output(output, &Profile::SUMMARY)).into_owned();
        self.output.iter().filter(wanted).map(text).collect()
    }
}

/// What it was that failed in a group.
fn failed_part(group: &Node, is_root: bool) -> (Subject<'static>, Cow<'static, str>) {
    match group.failures.first() {
        Some(Failure { cause: Cause::Snapshot { .. }, .. }) => (Subject::Group, "snapshots".into()),
        Some(Failure { phase: Phase::Hook(hook), .. }) => (Subject::Group, format!("{hook} hook").into()),
        _ if is_root => (Subject::TopLevel, "top-level code".into()),
        _ => (Subject::Group, "group body".into()),
    }
}

impl Subject<'_> {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Test => "test",
            Self::Group => "group",
            Self::TopLevel | Self::File(_) | Self::LeftOut => "file",
            Self::Run => "run",
        }
    }

    /// The kind of an error that stopped a whole file or run.
    pub fn error_type(self) -> Option<&'static str> {
        Some(match self {
            Self::Test | Self::Group | Self::LeftOut => return None,
            Self::TopLevel => "TestContext Initialization",
            Self::File(FileError::Compile(_)) => "Compilation",
            Self::File(FileError::Infrastructure(_)) => "Harness",
            Self::File(FileError::Input(_)) => "Input",
            Self::Run => "Run",
        })
    }
}

impl Verdict {
    pub fn ran(self) -> bool {
        matches!(self, Self::Passed | Self::Failed)
    }

    pub fn fails_the_run(self) -> bool {
        matches!(self, Self::Failed | Self::Blocked)
    }
}

impl From<&Status> for Verdict {
    fn from(status: &Status) -> Self {
        match status {
            Status::Passed => Self::Passed,
            Status::Failed => Self::Failed,
            Status::Todo => Self::Todo,
            Status::Skipped(_) => Self::Skipped,
            Status::NotRun => Self::NotRun,
            Status::Blocked(_) => Self::Blocked,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Todo => "todo",
            Self::Skipped => "skipped",
            Self::NotRun => "not run",
            Self::Blocked => "blocked",
        })
    }
}
