//! The values of a failure: side by side, or as the places where they differ.

use super::lines::{self, WIDTH};
use super::sheet::Sheet;
use crate::results::{Expected, Wanted};
use crate::value::diff::{Change, Difference, diff};
use crate::value::{PartId, Profile, Shape, Value, decode, text};

/// The lines that are shown of a snapshot that has nothing to be compared with.
const MAX_LONE_LINES: usize = 20;

/// It starts with as-pect's words for this.
pub(super) const TWINS: &str =
    "Serializes to same value. They are two objects that look the same, but do not compare as equal.";

/// Whether nothing but their addresses, or their own `==`, tells two objects apart.
pub(super) fn are_twins(actual: &Value, expected: &Value) -> bool {
    is_object(actual) && diff(actual, expected).differences.is_empty()
}

fn is_object(value: &Value) -> bool {
    matches!(value.part(Value::ROOT).shape, Shape::List(..) | Shape::Record(..))
}

/// What was expected, with one `Not` if it was negated.
pub(super) fn wanted(expected: &Expected, print: impl Fn(&Value) -> String) -> String {
    let not = if expected.negated { "Not " } else { "" };
    match &expected.wanted {
        Wanted::Value(value) => format!("{not}{}", print(value)),
        Wanted::Related(relation, value) => format!("{not}{relation} {}", print(value)),
        Wanted::Words(words) => format!("{not}{words}"),
    }
}

pub(super) fn both(sheet: &mut Sheet, actual: Option<&Value>, expected: Option<&Expected>) {
    let print = |value: &Value| on_one_line(value).unwrap_or_else(|| value.print(&FOR_READING));
    if let Some(expected) = expected {
        sheet.row("expected", sheet.palette.expected, &wanted(expected, print));
    }
    if let Some(actual) = actual {
        sheet.row("actual", sheet.palette.actual, &print(actual));
    }
}

const FOR_READING: Profile = Profile { step: 2, items: 20, max_bytes: 4 << 10, ..Profile::SUMMARY };

fn on_one_line(value: &Value) -> Option<String> {
    Some(value.brief(Value::ROOT, WIDTH)).filter(|line| !line.ends_with('…'))
}

/// Two values that should have been equal.
pub(super) fn differences(sheet: &mut Sheet, actual: &Value, expected: &Value) {
    let diff = diff(actual, expected);
    let Some(first) = diff.differences.first() else {
        both(sheet, Some(actual), Some(&Expected { wanted: Wanted::Value(expected.clone()), negated: false }));
        if is_object(actual) {
            sheet.gap();
            sheet.text(sheet.palette.plain, TWINS);
        }
        return;
    };
    let differ_as_a_whole =
        first.path.is_empty() && matches!(first.change, Change::Replaced { .. } | Change::Class { .. });
    if !differ_as_a_whole && let (Some(actual), Some(expected)) = (on_one_line(actual), on_one_line(expected)) {
        rows(sheet, &actual, &expected);
    }
    for difference in &diff.differences {
        sheet.gap();
        explain(sheet, difference, actual, expected);
    }
    if diff.more {
        sheet.gap();
        sheet.text(sheet.palette.faint, "… and more differences");
    }
}

fn explain(sheet: &mut Sheet, Difference { path, change }: &Difference, left: &Value, right: &Value) {
    let palette = sheet.palette;
    if !path.is_empty() {
        sheet.text(palette.plain, &format!("at {path}"));
    }
    match *change {
        Change::Replaced { actual, expected } => match (&left.part(actual).shape, &right.part(expected).shape) {
            (Shape::String(actual_units), Shape::String(expected_units)) => {
                strings(sheet, [(left, actual, actual_units), (right, expected, expected_units)]);
            }
            _ => rows(sheet, &left.brief(actual, WIDTH), &right.brief(expected, WIDTH)),
        },
        Change::Class { actual, expected } => {
            rows(sheet, &left.brief(actual, WIDTH), &right.brief(expected, WIDTH));
            sheet.text(palette.plain, "They are instances of different classes.");
        }
        Change::Length { actual, expected } => rows(sheet, &format!("length {actual}"), &format!("length {expected}")),
        Change::Missing(id) => sheet.row("missing", palette.expected, &right.brief(id, WIDTH)),
        Change::Unexpected(id) => sheet.row("unexpected", palette.actual, &left.brief(id, WIDTH)),
    }
}

/// The actual string and the expected one.
fn strings(sheet: &mut Sheet, sides: [(&Value, PartId, &[u16]); 2]) {
    let [actual, expected] = sides.map(|(.., units)| decode(units));
    let has_lines = |text: &str| text.trim_end().contains('\n');
    if has_lines(&actual) && has_lines(&expected) && actual != expected {
        return lines::diff(sheet, &actual, &expected);
    }
    let [actual, expected] = sides.map(|(value, id, _)| value.brief(id, usize::MAX));
    single_lines(sheet, &actual, &expected);
    if actual.len().max(expected.len()) > WIDTH {
        let [actual, expected] = sides.map(|(.., units)| units);
        let index = text::common_start(actual, expected);
        let (actual, expected) = (actual.len(), expected.len());
        let note = format!("They first differ at index {index}. Their lengths are {expected} and {actual}.");
        sheet.text(sheet.palette.plain, &note);
    }
}

pub(super) fn snapshots(sheet: &mut Sheet, recorded: Option<&str>, stored: Option<&str>) {
    match (recorded, stored) {
        (Some(recorded), Some(stored)) if recorded.contains('\n') || stored.contains('\n') => {
            lines::diff(sheet, recorded, stored);
        }
        (Some(recorded), Some(stored)) => single_lines(sheet, recorded, stored),
        (Some(recorded), None) => sheet.row("actual", sheet.palette.actual, &start_of(recorded)),
        (None, Some(stored)) => sheet.row("stored", sheet.palette.expected, &start_of(stored)),
        (None, None) => {}
    }
}

fn start_of(snapshot: &str) -> String {
    let mut lines = snapshot.lines();
    let mut shown: Vec<_> = lines.by_ref().take(MAX_LONE_LINES).map(|line| text::window(line, 0, WIDTH)).collect();
    shown.extend(lines.next().map(|_| "…".to_owned()));
    shown.join("\n")
}

fn single_lines(sheet: &mut Sheet, actual: &str, expected: &str) {
    rows(sheet, &lines::at_difference(actual, expected), &lines::at_difference(expected, actual));
}

fn rows(sheet: &mut Sheet, actual: &str, expected: &str) {
    sheet.row("expected", sheet.palette.expected, expected);
    sheet.row("actual", sheet.palette.actual, actual);
}
