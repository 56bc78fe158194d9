//! Puts failures, output and names into words, for every reporter.

mod lines;
mod sheet;
mod source;
#[cfg(test)]
mod tests;
mod values;

pub use self::sheet::Palette;
use self::sheet::Sheet;
pub use self::source::stack;
use crate::results::{Cause, Expected, Failure, Node, Output, Phase, Wanted};
use crate::value::{Profile, text};

const HEADLINE_WIDTH: usize = 500;

/// The names from the outermost group to `node`, as `a > b > c`. A file's root has none.
pub fn full_name(ancestors: &[&Node], node: &Node) -> String {
    let names = ancestors.iter().chain([&node]).map(|node| node.name.as_str());
    names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join(" > ")
}

/// The phase, the cause and the message on one line. It is never blank.
pub fn headline(failure: &Failure) -> String {
    let summary = summary(failure);
    let lines: Vec<_> = summary.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    text::harmless(&text::window(&lines.join(" "), 0, HEADLINE_WIDTH)).into_owned()
}

/// The actual value, or the text that a snapshot recorded.
pub fn actual(failure: &Failure, profile: &Profile) -> Option<String> {
    match &failure.cause {
        Cause::Snapshot { recorded, .. } => recorded.clone(),
        _ => failure.actual.as_ref().map(|value| value.print(profile)),
    }
}

/// What was expected, or the text of the stored snapshot.
pub fn expected(failure: &Failure, profile: &Profile) -> Option<String> {
    match &failure.cause {
        Cause::Snapshot { stored, .. } => stored.clone(),
        _ => failure.expected.as_ref().map(|expected| values::wanted(expected, |value| value.print(profile))),
    }
}

/// Where two values that should have been equal differ, if that cannot be told at a glance.
pub fn differences(failure: &Failure) -> Option<String> {
    let (Some(actual), Some(Expected { wanted: Wanted::Value(expected), negated: false })) =
        (&failure.actual, &failure.expected)
    else {
        return None;
    };
    if values::are_twins(actual, expected) {
        return Some(values::TWINS.to_owned());
    }
    let is_large = |text: String| text.contains('\n') || text.len() > Profile::SUMMARY.line;
    [actual, expected].iter().any(|value| is_large(value.print(&Profile::SUMMARY))).then(|| {
        let mut sheet = Sheet::new(&Palette::PLAIN);
        values::differences(&mut sheet, actual, expected);
        sheet.into_text().trim_start_matches('\n').to_owned()
    })
}

/// Everything about a failure, as plain lines without a last line end.
pub fn explanation(failure: &Failure) -> String {
    styled_explanation(failure, &Palette::PLAIN)
}

/// As [`explanation`]. The palette's styles are the only escape sequences in it.
pub fn styled_explanation(failure: &Failure, palette: &Palette) -> String {
    let mut sheet = Sheet::new(palette);
    sheet.text(palette.headline, &summary(failure));
    if let Some(location) = failure.stack.location() {
        sheet.gap();
        source::quote(&mut sheet, location);
    }
    sheet.gap();
    match (&failure.cause, &failure.actual, &failure.expected) {
        (Cause::Snapshot { stored, recorded, .. }, ..) => {
            values::snapshots(&mut sheet, recorded.as_deref(), stored.as_deref());
        }
        (_, Some(actual), Some(Expected { wanted: Wanted::Value(expected), negated: false })) => {
            values::differences(&mut sheet, actual, expected);
        }
        (_, actual, expected) => values::both(&mut sheet, actual.as_ref(), expected.as_ref()),
    }
    sheet.gap();
    for note in &failure.notes {
        sheet.text(palette.plain, note);
    }
    // A lone frame with a place says no more than the quote did.
    if failure.stack.len() > 1 || failure.stack.location().is_none() {
        sheet.gap();
        sheet.text(palette.faint, &stack(&failure.stack));
    }
    sheet.into_text()
}

/// What the guest printed, without a last line end.
pub fn output(output: &Output, profile: &Profile) -> String {
    match output {
        Output::Value { value, .. } => value.print(profile),
        Output::Trace { message, numbers, .. } => {
            format!("trace: {message} {}", text::numbers(numbers))
        }
        Output::Text { text, .. } => text.clone(),
    }
}

/// The headline with all the lines of its message.
fn summary(failure: &Failure) -> String {
    let cause = failure.cause.to_string();
    let what = match (&failure.cause, failure.authors_words()) {
        // A snapshot's message is the runner's own wording of the cause.
        (Cause::Snapshot { .. }, Some(message)) => message.to_owned(),
        (_, message) if cause.trim().is_empty() => message.unwrap_or("failed without a message").to_owned(),
        (_, Some(message)) => format!("{cause}: {message}"),
        (_, None) => cause,
    };
    match failure.phase {
        Phase::Body => what,
        Phase::Hook(hook) => format!("{hook} hook: {what}"),
    }
}
