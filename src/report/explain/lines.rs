//! The difference between two texts, line by line.

use std::time::Duration;

use similar::{ChangeTag, DiffOp, TextDiff};

use super::sheet::Sheet;
use crate::value::text;

/// After this the diff is still right, but may not be the shortest.
const TIME_LIMIT: Duration = Duration::from_millis(500);
const CONTEXT_LINES: usize = 3;
/// The lines that are shown of each run of removed or added ones.
const MAX_RUN: usize = 20;
const MAX_HUNKS: usize = 10;
const MAX_RUNS_PER_HUNK: usize = 40;
pub(super) const WIDTH: usize = 160;

pub(super) fn diff(sheet: &mut Sheet, actual: &str, expected: &str) {
    let palette = sheet.palette;
    // Splitting at line feeds alone keeps a carriage return or a last line end as a difference that shows.
    let (old, new): (Vec<_>, Vec<_>) = (expected.split('\n').collect(), actual.split('\n').collect());
    let diff = TextDiff::configure().timeout(TIME_LIMIT).diff_slices(&old, &new);
    sheet.text(palette.expected, "- expected");
    sheet.text(palette.actual, "+ actual");
    let hunks = diff.grouped_ops(CONTEXT_LINES);
    for hunk in hunks.iter().take(MAX_HUNKS) {
        let line = hunk.first().map_or(0, |run| run.old_range().start) + 1;
        sheet.text(palette.faint, &format!("@ line {line}"));
        for run in hunk.iter().take(MAX_RUNS_PER_HUNK) {
            let (old, new) = (&old[run.old_range()], &new[run.new_range()]);
            if matches!(run, DiffOp::Equal { .. }) {
                side(sheet, ChangeTag::Equal, old, &[]);
            } else {
                side(sheet, ChangeTag::Delete, old, new);
                side(sheet, ChangeTag::Insert, new, old);
            }
        }
        if hunk.len() > MAX_RUNS_PER_HUNK {
            sheet.text(palette.faint, "… and more changes here");
        }
    }
    if hunks.len() > MAX_HUNKS {
        sheet.text(palette.faint, &format!("… and changes in {} more places", hunks.len() - MAX_HUNKS));
    }
}

/// One side of a run. A long line is shown where it parts from the line opposite it.
fn side(sheet: &mut Sheet, tag: ChangeTag, lines: &[&str], opposite: &[&str]) {
    let style = match tag {
        ChangeTag::Equal => sheet.palette.plain,
        ChangeTag::Delete => sheet.palette.expected,
        ChangeTag::Insert => sheet.palette.actual,
    };
    for (index, line) in lines.iter().enumerate().take(MAX_RUN) {
        let mut shown = at_difference(line, opposite.get(index).unwrap_or(&""));
        if tag != ChangeTag::Equal {
            let kept = shown.trim_end_matches(' ').len();
            shown.replace_range(kept.., &"·".repeat(shown.len() - kept));
        }
        sheet.text(style, &format!("{tag} {shown}"));
    }
    if lines.len() > MAX_RUN {
        sheet.text(style, &format!("{tag} … {} more lines", lines.len() - MAX_RUN));
    }
}

/// As much of `line` as fits, around the place where it parts from `other`.
pub(super) fn at_difference(line: &str, other: &str) -> String {
    let shown = text::window(line, text::common_start(line.bytes(), other.bytes()), WIDTH);
    text::visible(&shown).into_owned()
}
