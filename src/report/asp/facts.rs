//! What as-pect says of a file as a whole, under its names and by its way of counting.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use crate::report::rows::{self, Row};
use crate::results::{Cause, FileResult, Kind, Status, Tally};
use crate::snapshot;

/// Past this, a diff is no longer the shortest one.
const DIFF_TIME: Duration = Duration::from_secs(1);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Facts<'a> {
    pub file_name: &'a str,
    pub pass: bool,
    /// Tests that were stopped or blocked count; those that were filtered out or skipped do not.
    pub test_count: usize,
    pub test_pass_count: usize,
    /// The root counts as a group.
    pub group_count: usize,
    /// A group counts as passed when its own body and hooks did, whatever its tests did.
    pub group_pass_count: usize,
    pub todo_count: usize,
    pub warnings: Vec<Notice>,
    pub errors: Vec<Notice>,
    pub snapshot_stats: SnapshotStats,
    pub snapshot_changes: Vec<SnapshotChange<'a>>,
    /// A file without results is left out of reports and totals.
    #[serde(skip)]
    pub has_results: bool,
}

/// An error or a warning that belongs to no test.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub message: String,
    pub stack_trace: String,
}

#[derive(Serialize)]
pub struct SnapshotStats {
    pub total: usize,
    pub added: usize,
    pub removed: usize,
    pub different: usize,
}

#[derive(Serialize)]
pub struct SnapshotChange<'a> {
    pub name: &'a str,
    pub lines: Vec<Line>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "value", rename_all = "lowercase")]
pub enum Line {
    Added(String),
    Removed(String),
    Unchanged(String),
}

impl<'a> Facts<'a> {
    pub fn of(file: &'a FileResult) -> Self {
        let groups = || file.root.nodes().filter(|node| node.kind == Kind::Group && node.ran());
        let failures = file.root.nodes().flat_map(|node| &node.failures);
        let tests = Tally::of([file]);
        let test_count = tests.ran() + tests.not_run + tests.blocked;
        let warning = |text: &String| Notice { kind: "Warning", message: text.clone(), stack_trace: String::new() };
        let error = |row: &Row<'_>| Some(Notice::of_row(row.subject.error_type()?, row));
        Self {
            file_name: &file.path,
            pass: file.is_ok(),
            test_count,
            test_pass_count: tests.passed,
            group_count: groups().count(),
            group_pass_count: groups().filter(|group| group.status == Status::Passed).count(),
            todo_count: tests.todo,
            warnings: file.warnings.iter().map(warning).collect(),
            errors: rows::of_file(file).iter().filter_map(error).collect(),
            snapshot_stats: file.snapshots.into(),
            snapshot_changes: failures.filter_map(|failure| SnapshotChange::of(&failure.cause)).collect(),
            has_results: test_count + tests.todo > 0 || !file.is_ok(),
        }
    }
}

/// Only snapshots that failed count as different or removed. As in as-pect, one that `-u` wrote counts as added.
impl From<snapshot::Tally> for SnapshotStats {
    fn from(tally: snapshot::Tally) -> Self {
        let added = tally.added + tally.rewritten;
        let different = tally.changed - tally.rewritten + tally.missing;
        let removed = tally.removed - tally.dropped;
        Self { total: tally.matched + added + different + removed, added, removed, different }
    }
}

impl Notice {
    pub fn of_row(kind: &'static str, row: &Row<'_>) -> Self {
        Self { kind, message: row.aspect_message().unwrap_or_default(), stack_trace: row.stack().unwrap_or_default() }
    }
}

impl<'a> SnapshotChange<'a> {
    pub fn of(cause: &'a Cause) -> Option<Self> {
        let Cause::Snapshot { key, stored, recorded } = cause else { return None };
        let [old, new] =
            [stored, recorded].map(|text| text.as_ref().map_or_else(Vec::new, |text| text.split('\n').collect()));
        let diff = TextDiff::configure().timeout(DIFF_TIME).diff_slices(&old, &new);
        let lines = diff.iter_all_changes().map(|change| match (change.tag(), change.value().to_owned()) {
            (ChangeTag::Insert, line) => Line::Added(line),
            (ChangeTag::Delete, line) => Line::Removed(line),
            (ChangeTag::Equal, line) => Line::Unchanged(line),
        });
        Some(Self { name: key, lines: lines.collect() })
    }
}

/// The key, and below it the diff.
impl fmt::Display for SnapshotChange<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.lines.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added(line) => write!(f, "+ {line}"),
            Self::Removed(line) => write!(f, "- {line}"),
            Self::Unchanged(line) => write!(f, "  {line}"),
        }
    }
}
