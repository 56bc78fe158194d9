//! A run built by hand that holds every kind of result, for tests.

use std::time::{Duration, SystemTime};

use clap::ValueEnum;

use super::{CoverageFormat, Format, coverage, terminal};
use crate::results::*;
use crate::value::sample::{array, class, int, string};

fn at(line: u32) -> Stack {
    let location = Location { path: "spec/a.spec.ts".into(), line, column: 5, text: Some("    check();".into()) };
    vec![Frame { function: "anonymous".into(), location: Some(location), start: None }].into()
}

fn test(name: &str, status: Status) -> Node {
    let duration = Duration::from_micros(if status == Status::Passed { 1500 } else { 0 });
    Node { duration, ..Node::new(Kind::Test, name, status) }
}

fn group(name: &str, children: impl IntoIterator<Item = Node>) -> Node {
    Node { children: children.into_iter().collect(), ..Node::new(Kind::Group, name, Status::Passed) }
}

fn failing(mut node: Node, failure: Failure) -> Node {
    node.fail(failure);
    node
}

fn abort(phase: Phase, message: &str, line: u32) -> Failure {
    Failure { phase, message: Some(message.into()), stack: at(line), ..Cause::Abort.into() }
}

fn file(path: &str, root: Node) -> FileResult {
    let (started, duration) = (SystemTime::UNIX_EPOCH + Duration::from_secs(1000), Duration::from_millis(20));
    FileResult { root, started, duration, ..FileResult::new(path, Origin::Compiled) }
}

/// Puts a run through everything that shows a whole one, for tests that look for panics.
pub fn render_every_way(run: &RunResult, scratch: &std::path::Path) {
    for file in &run.files {
        terminal::file::render(file, false);
        terminal::file::render(file, true);
    }
    terminal::summary::render(run);
    let _ = [CoverageFormat::Table, CoverageFormat::Text].map(|format| format.render(run));
    Format::value_variants().iter().for_each(|format| _ = super::file::render_run(*format, run));
    let _ = coverage::html::write_pages(run, scratch);
}

/// The words that tell of each cause of failure in [`run`], file by file.
pub const CAUSES: [&[&str]; 3] = [
    &["toStrictEqual failed", "no database", "no clean-up", "missing prerequisite", "sum[0]", "division by zero"],
    &["bad start"],
    &["missingName"],
];

pub fn run() -> RunResult {
    let point = |y| class("Point", [("x", int(1)), ("ys", array([int(2), int(y)]))]).value();
    let mismatch = Failure {
        actual: Some(point(3)),
        expected: Some(Expected { wanted: Wanted::Value(point(4)), negated: false }),
        stack: at(7),
        ..Cause::Assertion("toStrictEqual".into()).into()
    };
    let output = vec![
        Output::Value { value: string("logged").value(), stack: at(3) },
        Output::Text { stream: Stream::Stdout, text: "\u{1b}[31mprinted".into() },
        Output::Text { stream: Stream::Stderr, text: "warned".into() },
    ];
    let snapshot = Cause::Snapshot { key: "sum[0]".into(), stored: Some("1".into()), recorded: Some("2".into()) };
    let math = [
        test("later", Status::Todo),
        group("inner", [Node { negated: true, ..test("throws", Status::Passed) }]),
        Node { output, ..test("adds", Status::Passed) },
        failing(test("=1+1 # <b> ]]> 5%, \u{1}\n::error::x", Status::Failed), mismatch),
        failing(test("is stored", Status::Failed), snapshot.into()),
        test("", Status::Skipped(Skip::Filtered)),
        test("waits", Status::Blocked("missing prerequisite".into())),
    ];
    let store = group("store", [test("reads", Status::NotRun)]);
    let store = failing(store, abort(Phase::Hook(HookKind::BeforeAll), "no database", 12));
    let store = failing(store, abort(Phase::Hook(HookKind::AfterAll), "no clean-up", 13));
    let outside = failing(test("outside", Status::Failed), Failure { stack: at(20), ..Cause::DivisionByZero.into() });

    let mut first = file("spec/a.spec.ts", group("", [group("math", math), store, outside]));
    first.snapshots.changed = 1;
    first.warnings.push("an expectation has no matcher".into());
    let second = file("spec/b.spec.ts", failing(group("", []), abort(Phase::Body, "bad start", 1)));
    let error = Some(FileError::Compile("ERROR TS2304: Cannot find name 'missingName'.".into()));
    let third = FileResult { error, ..file("spec/c.spec.ts", Node::empty_root()) };
    RunResult {
        shuffle: None,
        coverage: None,
        started: first.started,
        files: vec![first, second, third, file("spec/empty.spec.ts", group("", []))],
        harness: "wasmtime".into(),
        problems: vec!["too little coverage".into()],
        shard: None,
        duration: Duration::from_millis(90),
    }
}
