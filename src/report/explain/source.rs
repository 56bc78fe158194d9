//! Where a failure happened: the quoted line and the stack.

use annotate_snippets::{AnnotationKind, Group, Level, Snippet};

use super::sheet::Sheet;
use crate::results::{Frame, Location};
use crate::value::text;

/// The characters that are quoted on each side of the column.
const QUOTE_REACH: usize = 120;
/// The longest run of frames that is recognised when it repeats.
const MAX_PERIOD: usize = 8;
const MIN_REPEATS: usize = 3;
/// The lines that are kept at each end of a long stack.
const END_LINES: usize = 15;

pub(super) fn quote(sheet: &mut Sheet, location: &Location) {
    sheet.text(sheet.palette.place, &location.to_string());
    let Some(line) = &location.text else { return };
    let mut units = 0;
    let column = line.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units >= location.column as usize
    });
    let (before, after) = line.split_at(column.map_or(line.len(), |(offset, _)| offset));
    let before = match before.char_indices().nth_back(QUOTE_REACH) {
        Some((start, _)) => format!("…{}", &before[before.ceil_char_boundary(start + 2 * QUOTE_REACH / 3)..]),
        None => before.to_owned(),
    };
    let after = text::window(after.trim_end(), 0, QUOTE_REACH);
    let (before, after) = (text::harmless(&before), text::harmless(&after));
    let word = after.find(|character: char| !character.is_alphanumeric() && character != '_').unwrap_or(after.len());
    let snippet = Snippet::source(format!("{before}{after}"))
        .line_start(location.line as usize)
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + word));
    // The line is short enough already, and must not be trimmed again.
    let renderer = sheet.palette.quotes.clone().term_width(8 * QUOTE_REACH);
    sheet.rendered(&renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]));
}

/// A line for each frame, with recursion folded and the middle of a long stack left out.
pub fn stack(mut frames: &[Frame]) -> String {
    let mut lines = Vec::new();
    while !frames.is_empty() {
        let repeats = |period| frames.chunks_exact(period).take_while(|run| frames.starts_with(run)).count();
        let mut runs = (1..=MAX_PERIOD).map(|period| (period, repeats(period)));
        let (period, repeats) = runs.find(|&(_, repeats)| repeats >= MIN_REPEATS).unwrap_or((1, 1));
        lines.extend(frames[..period].iter().map(|frame| text::visible(&frame.to_string()).into_owned()));
        match (period, repeats - 1) {
            (_, 0) => {}
            (1, more) => lines.push(format!("… the frame above, {more} more times")),
            (_, more) => lines.push(format!("… the {period} frames above, {more} more times")),
        }
        frames = &frames[period * repeats..];
    }
    if lines.len() > 2 * END_LINES + 1 {
        let middle = END_LINES..lines.len() - END_LINES;
        lines.splice(middle.clone(), [format!("… {} more lines", middle.len())]);
    }
    lines.join("\n")
}
