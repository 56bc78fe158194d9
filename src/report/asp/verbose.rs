//! A line for each group and test.

use anstyle::Style;

use super::facts::{Facts, SnapshotStats};
use super::page::{self, Page, Piece};
use crate::report::explain;
use crate::report::rows::{aspect_message, milliseconds};
use crate::report::style::{BAD, GOOD, WARY};
use crate::results::{FileResult, Kind, Node, Output, Status};
use crate::value::Profile;

pub fn group_start(group: &Node) -> Page<'_> {
    let mut page = Page::default();
    if !group.name.is_empty() && !matches!(group.status, Status::Skipped(_)) {
        page.line(Style::new(), "[Describe]:", &group.name);
        page.gap();
    }
    page
}

pub fn group_finish<'a>(ancestors: &[&'a Node], group: &'a Node) -> Page<'a> {
    let mut page = Page::default();
    if let Some(name) = page::failed_group_name(ancestors, group) {
        failed(&mut page, name, group);
    }
    todos(&mut page, group);
    page.logs(group);
    let shows_tests = group.children.iter().any(|child| child.kind == Kind::Test && child.ran());
    if shows_tests || !page.pieces.is_empty() {
        page.gap();
    }
    page
}

pub fn test_finish(test: &Node) -> Page<'_> {
    let mut page = Page::default();
    match test.status {
        Status::Passed => {
            let heap = if test.heap_delta == 0 { String::new() } else { format!(" RTrace: {:+}", test.heap_delta) };
            let label = if test.negated { "  [Throws]: ✔" } else { " [Success]: ✔" };
            page.line(GOOD, label, &format!("{}{heap}", test.name));
        }
        Status::Failed | Status::Blocked(_) => failed(&mut page, &test.name, test),
        Status::NotRun => page.line(WARY, " [Not run]: ○", &test.name),
        Status::Todo | Status::Skipped(_) => {}
    }
    page.logs(test);
    page
}

pub fn file(file: &FileResult) -> Page<'_> {
    let (mut page, facts, plain) = (Page::default(), Facts::of(file), Style::new());
    page.notices(&facts);
    if !facts.has_results {
        return page;
    }
    let SnapshotStats { total, added, removed, different } = facts.snapshot_stats;
    let (passed, tests) = (facts.test_pass_count, facts.test_count);
    page.line(plain, "    [File]:", &file.path);
    page.line(plain, "  [Groups]:", &format!("{} pass, {} total", facts.group_pass_count, facts.group_count));
    let (style, result) = if facts.pass { (GOOD, "✔ PASS") } else { (BAD, "✖ FAIL") };
    page.line(style, &format!("  [Result]: {result}"), "");
    page.line(plain, "[Snapshot]:", &format!("{total} total, {added} added, {removed} removed, {different} different"));
    page.line(plain, " [Summary]:", &format!("{passed} pass,  {} fail, {tests} total", tests - passed));
    page.line(plain, "    [Time]:", &format!("{}ms", milliseconds(file.duration)));
    page.gap();
    page.line(plain, &"~".repeat(80), "");
    page.gap();
    page
}

pub fn log(output: &Output) -> String {
    let mut text = page::line(WARY, "     [Log]:", &page::log_text(output, &Profile::VERBOSE));
    if let Output::Value { stack, .. } | Output::Trace { stack, .. } = output
        && !stack.is_empty()
    {
        text += &page::line(WARY, "   [Stack]:", &explain::stack(stack));
    }
    text
}

pub fn todo(name: &str) -> String {
    page::line(WARY, "    [Todo]:", name)
}

/// Those of a group, and of the tests in it.
fn todos<'a>(page: &mut Page<'a>, parent: &'a Node) {
    for test in parent.children.iter().filter(|child| child.kind == Kind::Test) {
        page.pieces.extend((test.status == Status::Todo).then_some(Piece::Todo(&test.name)));
        todos(page, test);
    }
}

fn failed(page: &mut Page<'_>, name: &str, node: &Node) {
    page.line(BAD, "    [Fail]: ✖", name);
    if let Status::Blocked(reason) = &node.status {
        page.line(WARY, " [Message]:", reason);
    }
    for failure in &node.failures {
        page.values(failure, &Profile::VERBOSE, ["  [Actual]:", "[Expected]:", "    [Diff]:"]);
        page.line(WARY, " [Message]:", &aspect_message(failure));
        page.line_if_any(WARY, "    [Note]:", &failure.notes.join("\n"));
        page.line_if_any(WARY, "   [Stack]:", &explain::stack(&failure.stack));
    }
}
