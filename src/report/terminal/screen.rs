//! Styled lines, and the phrases that the file view and the summary share.

use std::time::Duration;

use anstyle::Style;

use crate::report::explain;
use crate::report::style::{BAD, GOOD, PLAIN, WARY};
use crate::results::{FileResult, Node, Tally};
use crate::value::text;

/// Text whose only escape sequences are those of its styles.
pub struct Styled(String);

/// One line of anybody's text, made harmless.
pub fn paint(style: Style, text: &str) -> Styled {
    Styled(format!("{style}{}{style:#}", text::harmless(text).replace('\n', "\\n")))
}

#[derive(Default)]
pub struct Screen {
    text: String,
    after_gap: bool,
}

impl Screen {
    /// With `after_gap`, what is above it ends in a blank line.
    pub fn below_gap(after_gap: bool) -> Self {
        Self { text: String::new(), after_gap }
    }

    /// The pieces with a space between them, two columns in for each level of `depth`.
    pub fn line(&mut self, depth: usize, pieces: impl IntoIterator<Item = Styled>) {
        let pieces: Vec<_> = pieces.into_iter().map(|Styled(piece)| piece).filter(|piece| !piece.is_empty()).collect();
        self.rendered(depth, &pieces.join(" "));
    }

    pub fn paragraph(&mut self, depth: usize, text: &str) {
        for line in text.lines() {
            self.line(depth, [paint(PLAIN, line)]);
        }
    }

    /// Adds lines that are already styled and harmless.
    pub fn rendered(&mut self, depth: usize, lines: &str) {
        for line in lines.split('\n') {
            self.after_gap = line.is_empty();
            self.text.extend(std::iter::repeat_n("  ", if line.is_empty() { 0 } else { depth }).chain([line, "\n"]));
        }
    }

    pub fn gap(&mut self) {
        if !self.after_gap {
            self.rendered(0, "");
        }
    }

    pub fn into_text(self) -> String {
        self.text
    }
}

/// Such as `1 failed, 3 passed`, without the counts that are zero. With none left it is `otherwise`.
pub fn counts(counts: &[(usize, &str, Style)], otherwise: &str) -> Styled {
    let shown = counts.iter().filter(|(count, ..)| *count > 0);
    let shown: Vec<_> = shown.map(|(count, word, style)| paint(*style, &format!("{count} {word}")).0).collect();
    if shown.is_empty() { paint(WARY, otherwise) } else { Styled(shown.join(", ")) }
}

pub fn test_counts(tally: Tally) -> Styled {
    let all = [
        (tally.failed, "failed", BAD),
        (tally.blocked, "blocked", BAD),
        (tally.not_run, "not run", WARY),
        (tally.passed, "passed", GOOD),
        (tally.skipped, "skipped", WARY),
        (tally.todo, "todo", WARY),
    ];
    counts(&all, "no tests")
}

pub fn duration(duration: Duration) -> String {
    match duration.as_millis() {
        millis @ 0..1000 => format!("{millis} ms"),
        _ => format!("{:.2} s", duration.as_secs_f64()),
    }
}

/// The file and then the node's full name.
pub fn title(file: &FileResult, ancestors: &[&Node], node: &Node) -> String {
    match explain::full_name(ancestors, node) {
        name if name.is_empty() => file.path.clone(),
        name => format!("{} > {name}", file.path),
    }
}
