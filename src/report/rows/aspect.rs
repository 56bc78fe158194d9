//! Rows in as-pect's order, under its names and in its words.

use super::{Row, Verdict, of_file};
use crate::report::explain;
use crate::results::{Cause, Failure, FileResult, Phase};
use crate::value::text::harmless;

/// A file's rows in as-pect's order: group by group with the todos last, and then the file's errors.
pub fn by_group(file: &FileResult) -> Vec<Row<'_>> {
    let mut rows = of_file(file);
    rows.sort_by_key(|row| (row.subject.error_type().is_some(), row.group_position, row.verdict == Verdict::Todo));
    rows
}

impl<'a> Row<'a> {
    /// as-pect names a file's error by its type.
    pub fn aspect_name(&self) -> &str {
        self.subject.error_type().unwrap_or(&self.name)
    }

    /// The name in those of as-pect's formats that mark a todo in it.
    pub fn aspect_title(&self) -> String {
        let mark = if self.verdict == Verdict::Todo { "TODO: " } else { "" };
        format!("{mark}{}", self.aspect_name())
    }

    pub fn aspect_class(&self) -> &'a str {
        if self.subject.error_type().is_some() { "as-pect" } else { self.group }
    }

    pub fn aspect_message(&self) -> Option<String> {
        self.join_causes(aspect_message, "\n")
    }
}

/// The author's own words alone, as as-pect gives them. Where there are none, or a hook failed, the cause is named.
pub fn aspect_message(failure: &Failure) -> String {
    match (failure.phase, &failure.cause, failure.authors_words()) {
        (Phase::Body, Cause::Assertion(_) | Cause::Abort | Cause::UnexpectedPass, Some(message)) => {
            harmless(message).into_owned()
        }
        _ => explain::headline(failure),
    }
}

impl Verdict {
    /// as-pect gives a test that was left out on purpose a pass, and one that was stopped none.
    pub fn passes_in_aspect(self) -> bool {
        matches!(self, Self::Passed | Self::Skipped)
    }
}
