//! What is printed when a file has finished.

use anstyle::Style;

use super::screen::{self, Screen, paint};
use crate::report::explain::{self, Palette};
use crate::report::style::{BAD, FAINT, GOOD, PLAIN, STRONG, WARY};
use crate::results::{FileResult, Kind, Node, Skip, Status, Tally};
use crate::value::Profile;

/// Unless the whole tree is shown, the tests of a file that are named as not run.
const MAX_NOT_RUN: usize = 50;

pub fn render(file: &FileResult, verbose: bool) -> String {
    let mut screen = Screen::default();
    heading(&mut screen, file);
    if verbose {
        tree(&mut screen, &file.root);
    } else {
        output_without_failures(&mut screen, &file.root);
    }
    if let Some(error) = &file.error {
        screen.gap();
        screen.line(1, [paint(BAD, "✗"), paint(STRONG, &file.path)]);
        screen.paragraph(2, error.to_string().trim_end());
    }
    file.root.walk(&mut |ancestors, node| trouble(&mut screen, file, ancestors, node, verbose));
    if !verbose {
        not_run(&mut screen, &file.root);
    }
    if !file.is_ok() {
        screen.gap();
    }
    screen.into_text()
}

fn heading(screen: &mut Screen, file: &FileResult) {
    if file.was_left_out() {
        return screen.line(0, [paint(WARY.bold(), "SKIP"), paint(PLAIN, &file.path), paint(FAINT, "· not run")]);
    }
    let tally = Tally::of([file]);
    let (style, verdict) = match tally.ran() {
        _ if !file.is_ok() => (BAD, "FAIL"),
        0 => (WARY, "SKIP"),
        _ => (GOOD, "PASS"),
    };
    let mut pieces = vec![paint(style.bold(), verdict), paint(PLAIN, &file.path)];
    if tally.total() > 0 || file.is_ok() {
        let time = format!("({})", screen::duration(file.duration));
        pieces.extend([paint(FAINT, "·"), screen::test_counts(tally), paint(FAINT, &time)]);
    }
    screen.line(0, pieces);
}

fn tree(screen: &mut Screen, root: &Node) {
    root.walk(&mut |ancestors, node| {
        if !ancestors.is_empty() {
            let (style, mark, remark) = standing(node);
            let name = paint(if node.kind == Kind::Group { STRONG } else { PLAIN }, &node.name);
            let heap = (node.heap_delta != 0).then(|| format!("heap blocks {:+}", node.heap_delta));
            let remarks: Vec<_> = remark.into_iter().chain(heap).collect();
            let remarks = (!remarks.is_empty()).then(|| paint(FAINT, &format!("({})", remarks.join(", "))));
            screen.line(ancestors.len(), [paint(style, mark), name].into_iter().chain(remarks));
        }
        output(screen, ancestors.len() + 1, node, &Profile::VERBOSE);
    });
}

/// How a node is marked in the tree, and what is said after its name.
fn standing(node: &Node) -> (Style, &'static str, Option<String>) {
    let idle = |remark: &str| (WARY, "○", Some(remark.to_owned()));
    let time = (node.kind == Kind::Test && node.duration.as_millis() > 0).then(|| screen::duration(node.duration));
    match &node.status {
        Status::Blocked(_) => (BAD, "✗", Some("blocked".to_owned())),
        _ if !node.is_ok() => (BAD, "✗", time),
        Status::Todo => idle("todo"),
        Status::NotRun => idle("not run"),
        Status::Skipped(Skip::Asked) => idle("skipped"),
        Status::Skipped(Skip::Filtered) => idle("filtered out"),
        Status::Skipped(Skip::Unfocused) => idle("not in focus"),
        _ if node.kind == Kind::Group => (FAINT, "▾", None),
        _ => (GOOD, "✓", time),
    }
}

fn output_without_failures(screen: &mut Screen, root: &Node) {
    root.walk(&mut |ancestors, node| {
        if node.status != Status::Failed && !node.output.is_empty() {
            if !ancestors.is_empty() {
                screen.line(1, [paint(FAINT, &explain::full_name(ancestors, node))]);
            }
            output(screen, 1, node, &Profile::SUMMARY);
        }
    });
}

fn output(screen: &mut Screen, depth: usize, node: &Node, profile: &Profile) {
    for output in &node.output {
        for line in explain::output(output, profile).split('\n') {
            screen.line(depth, [paint(FAINT, "│"), paint(PLAIN, line.trim_end_matches('\r'))]);
        }
    }
}

/// Why a node failed or was blocked, if it was.
fn trouble(screen: &mut Screen, file: &FileResult, ancestors: &[&Node], node: &Node, verbose: bool) {
    if !node.status.fails_the_run() {
        return;
    }
    screen.gap();
    screen.line(1, [paint(BAD, "✗"), paint(BAD.bold(), &screen::title(file, ancestors, node))]);
    if let Status::Blocked(reason) = &node.status {
        return screen.paragraph(2, &format!("blocked: {reason}"));
    }
    for failure in &node.failures {
        screen.rendered(2, &explain::styled_explanation(failure, &Palette::COLOURED));
        screen.gap();
    }
    if !verbose && !node.output.is_empty() {
        screen.line(2, [paint(FAINT, "output")]);
        output(screen, 2, node, &Profile::SUMMARY);
    }
}

/// The tests that a failure stopped. A group stands for the tests that it never declared.
fn not_run(screen: &mut Screen, root: &Node) {
    let mut count = 0;
    root.walk(&mut |ancestors, node| {
        if node.status == Status::NotRun && !ancestors.is_empty() && node.children.is_empty() {
            count += 1;
            if count == 1 {
                screen.gap();
            }
            if count <= MAX_NOT_RUN {
                let name = explain::full_name(ancestors, node);
                screen.line(1, [paint(WARY, "○"), paint(PLAIN, &name), paint(FAINT, "(not run)")]);
            }
        }
    });
    if count > MAX_NOT_RUN {
        screen.line(1, [paint(FAINT, &format!("… and {} more, which --verbose lists", count - MAX_NOT_RUN))]);
    }
}
