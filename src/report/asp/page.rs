//! The text of as-pect's console, and the lines that its two levels of detail share.

use anstyle::Style;

use super::facts::{Facts, Line};
use crate::report::explain;
use crate::report::rows::Row;
use crate::report::style::{BAD, GOOD, WARY};
use crate::results::{Cause, Failure, Node, Output, Stream};
use crate::value::Profile;
use crate::value::text::harmless;

const MAX_INDENT: usize = 24;

/// Logs and todos stay apart from the text, because a JavaScript subclass of a reporter may print them its own way.
pub enum Piece<'a> {
    Text(String),
    Log(&'a Output),
    Todo(&'a str),
}

/// Styled text. Users' text is made harmless on its way in.
#[derive(Default)]
pub struct Page<'a> {
    pub pieces: Vec<Piece<'a>>,
}

impl<'a> Page<'a> {
    /// A styled label and its text, whose later lines start below its first.
    pub fn line(&mut self, style: Style, label: &str, text: &str) {
        self.pieces.push(Piece::Text(line(style, label, text)));
    }

    pub fn gap(&mut self) {
        self.pieces.push(Piece::Text("\n".to_owned()));
    }

    pub fn logs(&mut self, node: &'a Node) {
        self.pieces.extend(node.output.iter().filter(|output| is_log(output)).map(Piece::Log));
    }

    /// The two values under these labels, and where they differ. A snapshot's diff comes with its file.
    pub fn values(&mut self, failure: &Failure, profile: &Profile, [actual, expected, diff]: [&str; 3]) {
        if matches!(failure.cause, Cause::Snapshot { .. }) {
            return;
        }
        let lines = [
            (BAD, actual, explain::actual(failure, profile)),
            (GOOD, expected, explain::expected(failure, profile)),
            (WARY, diff, explain::differences(failure)),
        ];
        for (style, label, text) in lines {
            self.line_if_any(style, label, &text.unwrap_or_default());
        }
    }

    pub fn line_if_any(&mut self, style: Style, label: &str, text: &str) {
        if !text.is_empty() {
            self.line(style, label, text);
        }
    }

    /// A file's warnings, errors and changed snapshots.
    pub fn notices(&mut self, facts: &Facts<'_>) {
        for warning in &facts.warnings {
            self.line(WARY, " [Warning]:", warning.message.trim_end());
            self.gap();
        }
        self.errors(facts);
        for change in &facts.snapshot_changes {
            self.line(BAD, "[Snapshot]:", change.name);
            for line in &change.lines {
                let style = match line {
                    Line::Added(_) => GOOD,
                    Line::Removed(_) => BAD,
                    Line::Unchanged(_) => Style::new(),
                };
                self.line(style, &line.to_string(), "");
            }
            self.gap();
        }
    }

    pub fn errors(&mut self, facts: &Facts<'_>) {
        for error in &facts.errors {
            self.line(
                BAD,
                "   [Error]:",
                &format!("{} in {}: {}", error.kind, facts.file_name, error.message.trim_end()),
            );
            self.line_if_any(BAD, "   [Stack]:", &error.stack_trace);
            self.gap();
        }
    }
}

pub fn line(style: Style, label: &str, text: &str) -> String {
    let label = harmless(label);
    let indent = " ".repeat(label.chars().count().min(MAX_INDENT) + 1);
    let mut written = format!("{style}{label}{style:#}");
    for (index, line) in harmless(text).split('\n').enumerate() {
        let indent = if index == 0 { " " } else { &indent };
        written += &format!("{}{line}\n", if line.is_empty() { "" } else { indent });
    }
    written
}

/// The name under which a group's own failures are listed. Top-level code that failed is among the file's errors.
pub fn failed_group_name<'a>(ancestors: &[&'a Node], group: &'a Node) -> Option<&'a str> {
    let own = Row::of_node(ancestors, group);
    let name = if ancestors.is_empty() { "(top level)" } else { &group.name };
    (own.verdict.fails_the_run() && own.subject.error_type().is_none()).then_some(name)
}

/// as-pect logs a trace as a string.
pub fn log_text(output: &Output, profile: &Profile) -> String {
    let text = explain::output(output, profile);
    if matches!(output, Output::Trace { .. }) { format!("\"{}\"", text.replace('"', "\\\"")) } else { text }
}

/// What a program writes to its standard streams is no log: as-pect lets it through untouched.
pub fn is_log(output: &Output) -> bool {
    !matches!(output, Output::Text { stream: Stream::Stdout | Stream::Stderr, .. })
}
