//! What is printed when the run has finished.

use indexmap::{IndexMap, IndexSet};

use super::screen::{self, Screen, Styled, counts, paint};
use crate::report::style::{BAD, FAINT, GOOD, PLAIN, STRONG, WARY};
use crate::results::{FileResult, Kind, Origin, RunResult, Skip, Status, Tally};
use crate::snapshot;

/// The failures that are named once more above the counts.
const MAX_RECALLED: usize = 20;

pub fn render(run: &RunResult) -> String {
    // A file that failed has left a blank line already.
    let mut screen = Screen::below_gap(!run.files.last().is_some_and(FileResult::is_ok));
    warnings(&mut screen, &run.files);
    recall_failures(&mut screen, &run.files);
    if !run.files.is_empty() {
        screen.gap();
        totals(&mut screen, run);
    }
    if let Some(shard) = &run.shard {
        let remark = if run.files.is_empty() { "has no specs" } else { "of the specs" };
        screen
            .line(0, [paint(STRONG, &format!("{:>9} ", "Shard")), paint(PLAIN, &format!("{} {remark}", shard.share))]);
    }
    for problem in &run.problems {
        screen.gap();
        notice(&mut screen, paint(BAD.bold(), "error:"), problem);
    }
    screen.into_text()
}

/// Each warning once, however many files gave it.
fn warnings(screen: &mut Screen, files: &[FileResult]) {
    let mut givers = IndexMap::<_, IndexSet<_>>::new();
    for file in files {
        for warning in &file.warnings {
            givers.entry(warning).or_default().insert(&file.path);
        }
    }
    for (warning, paths) in givers {
        screen.gap();
        notice(screen, paint(WARY.bold(), "warning:"), warning);
        let others = if paths.len() > 1 { format!(" and {} more", paths.len() - 1) } else { String::new() };
        screen.line(1, [paint(FAINT, &format!("from {}{others}", paths[0]))]);
    }
}

fn notice(screen: &mut Screen, label: Styled, text: &str) {
    let (first, rest) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
    screen.line(0, [label, paint(PLAIN, first.trim_end())]);
    screen.paragraph(1, rest);
}

/// In a run of several files, the failures may have scrolled away.
fn recall_failures(screen: &mut Screen, files: &[FileResult]) {
    let mut titles = Vec::new();
    for file in files {
        titles.extend(file.error.as_ref().map(|_| file.path.clone()));
        file.root.walk(&mut |ancestors, node| {
            if node.status.fails_the_run() {
                titles.push(screen::title(file, ancestors, node));
            }
        });
    }
    if titles.is_empty() || files.len() == 1 {
        return;
    }
    screen.gap();
    for title in titles.iter().take(MAX_RECALLED) {
        screen.line(0, [paint(BAD, "✗"), paint(PLAIN, title)]);
    }
    if titles.len() > MAX_RECALLED {
        screen.line(0, [paint(FAINT, &format!("… and {} more", titles.len() - MAX_RECALLED))]);
    }
}

fn totals(screen: &mut Screen, run: &RunResult) {
    let mut row = |label: &str, pieces: Vec<Styled>| {
        screen.line(0, [paint(STRONG, &format!("{label:>9} "))].into_iter().chain(pieces));
    };
    let files_where = |test: fn(&FileResult) -> bool| run.files.iter().filter(|file| test(file)).count();
    let failed = files_where(|file| !file.is_ok());
    let passed = files_where(|file| file.is_ok() && Tally::of([file]).ran() > 0);
    let left_out = files_where(FileResult::was_left_out);
    let skipped = run.files.len() - failed - passed - left_out;
    let files =
        [(failed, "failed", BAD), (left_out, "not run", WARY), (passed, "passed", GOOD), (skipped, "skipped", WARY)];
    let cached = format!("({} from the cache)", files_where(|file| file.origin == Origin::Cached));
    row("Files", vec![counts(&files, ""), paint(FAINT, &cached)]);
    row("Tests", vec![screen::test_counts(run.tally())]);
    if let unfocused @ 1.. = unfocused(run) {
        row("Focus", vec![paint(WARY, &format!("`only` left out {unfocused} of the tests and groups"))]);
    }
    if let Some(seed) = run.shuffle {
        row("Order", vec![paint(PLAIN, "random"), paint(FAINT, &format!("(repeat it with --shuffle --seed {seed})"))]);
    }
    if run.files.iter().any(|file| file.snapshots != snapshot::Tally::default()) {
        row("Snapshots", vec![snapshot_counts(&run.files)]);
    }
    row("Time", vec![paint(PLAIN, &screen::duration(run.duration)), paint(FAINT, &format!("on {}", run.harness))]);
}

/// Counts tests, and the groups whose tests were never declared.
fn unfocused(run: &RunResult) -> usize {
    let counted = run.nodes().filter(|node| node.kind == Kind::Test || node.children.is_empty());
    counted.filter(|node| node.status == Status::Skipped(Skip::Unfocused)).count()
}

fn snapshot_counts(files: &[FileResult]) -> Styled {
    let sum = |count: fn(&snapshot::Tally) -> usize| files.iter().map(|file| count(&file.snapshots)).sum();
    let all = [
        (sum(|tally| tally.changed - tally.rewritten), "changed", BAD),
        (sum(|tally| tally.missing), "missing", BAD),
        (sum(|tally| tally.removed - tally.dropped), "obsolete", BAD),
        (sum(|tally| tally.added), "added", WARY),
        (sum(|tally| tally.rewritten), "updated", WARY),
        (sum(|tally| tally.dropped), "removed", WARY),
        (sum(|tally| tally.matched), "matched", GOOD),
    ];
    counts(&all, "")
}
