//! What is printed between the runs.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};

use super::keys;
use crate::report;
use crate::report::style::{self, FAINT};
use crate::value::text;

const HEADING: Style = AnsiColor::Cyan.on_default().bold();
const BAD: Style = style::BAD.bold();

pub fn heading(reason: &str) {
    report::print(&format!("\n{HEADING}── {} ──{HEADING:#}\n", text::visible(reason)));
}

pub fn changed(files: &BTreeSet<String>) -> String {
    let first = files.first().map_or("", String::as_str);
    match files.len() {
        ..=1 => format!("{first} changed"),
        count => format!("{first} and {} more changed", count - 1),
    }
}

pub fn remark(words: &str) {
    report::print(&format!("{words}\n"));
}

pub fn error(message: &str) {
    report::print(&format!("\n{BAD}error:{BAD:#} {}\n", text::harmless(message)));
    waiting(0, false);
}

/// A run of a few specs that passes must not look like a project that does.
pub fn waiting(other_failing_files: usize, is_filtered: bool) {
    let others = match other_failing_files {
        0 => String::new(),
        1 => format!("{BAD}1 other file has not passed.{BAD:#} "),
        count => format!("{BAD}{count} other files have not passed.{BAD:#} "),
    };
    let filter = if is_filtered { ", with a filter" } else { "" };
    report::print(&format!("\n{others}Watching for changes{filter}.\n{FAINT}{}{FAINT:#}\n", keys::HELP));
}
