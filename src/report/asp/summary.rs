//! A line for each file, and more only for what failed.

use super::facts::Facts;
use super::page::{self, Page};
use crate::report::explain;
use crate::report::rows::{aspect_message, milliseconds};
use crate::report::style::{BAD, GOOD, WARY};
use crate::results::{FileResult, Kind, Node, Output, Status};
use crate::value::Profile;
use crate::value::text::visible;

pub fn file(file: &FileResult) -> Page<'_> {
    let (mut page, facts) = (Page::default(), Facts::of(file));
    if facts.has_results {
        let (style, mark) = if facts.pass { (GOOD, "✔") } else { (BAD, "❌") };
        let Facts { test_pass_count: passed, test_count: total, todo_count: todo, .. } = facts;
        let counts = format!("Pass: {passed} / {total} Todo: {todo} Time: {}ms", milliseconds(file.duration));
        page.line(style.bold(), &format!("{mark} {}", file.path), &counts);
        file.root.walk(&mut |ancestors, node| {
            if facts.pass {
                page.logs(node);
            } else if node.kind == Kind::Group && !node.is_ok() {
                failed_group(&mut page, ancestors, node);
            }
        });
    }
    page.notices(&facts);
    page
}

pub fn log(output: &Output) -> String {
    page::line(WARY, "     [Log]:", &page::log_text(output, &Profile::SUMMARY))
}

fn failed_group<'a>(page: &mut Page<'a>, ancestors: &[&'a Node], group: &'a Node) {
    if !ancestors.is_empty() {
        page.line(BAD.bold(), "  Failed:", &group.name);
    }
    page.logs(group);
    if let Some(name) = page::failed_group_name(ancestors, group) {
        causes(page, name, group);
    }
    failed_tests(page, group);
}

/// A group that was stopped as a whole has no heading, so its tests are listed with those around it.
fn failed_tests<'a>(page: &mut Page<'a>, parent: &'a Node) {
    for child in &parent.children {
        match (child.kind, &child.status) {
            (Kind::Group, status) if *status != Status::NotRun || !child.is_ok() => continue,
            (Kind::Test, Status::NotRun) => page.line(WARY, &format!("    ○ {}", visible(&child.name)), "- not run"),
            (Kind::Test, Status::Failed | Status::Blocked(_)) => {
                causes(page, &child.name, child);
                page.logs(child);
            }
            _ => {}
        }
        failed_tests(page, child);
    }
}

fn causes(page: &mut Page<'_>, name: &str, node: &Node) {
    let label = format!("    ❌ {}", visible(name));
    if let Status::Blocked(reason) = &node.status {
        page.line(BAD.bold(), &label, &format!("- {reason}"));
    }
    for failure in &node.failures {
        page.line(BAD.bold(), &label, &format!("- {}", aspect_message(failure)));
        page.values(failure, &Profile::SUMMARY, ["      [Actual]  :", "      [Expected]:", "      [Diff]    :"]);
        page.line_if_any(WARY, "      [Note]    :", &failure.notes.join("\n"));
        page.line_if_any(WARY, "      [Stack]   :", &explain::stack(&failure.stack));
    }
}
