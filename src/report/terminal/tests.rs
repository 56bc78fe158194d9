use std::time::{Duration, SystemTime};

use anstream::adapter::strip_str;
use insta::assert_snapshot;

use super::*;
use crate::results::*;

fn node(kind: Kind, name: &str, status: Status, children: Vec<Node>) -> Node {
    Node { children, ..Node::new(kind, name, status) }
}

fn test(name: &str, status: Status) -> Node {
    Node::new(Kind::Test, name, status)
}

fn saying(text: &str, node: Node) -> Node {
    Node { output: vec![Output::Text { stream: Stream::Stdout, text: text.into() }], ..node }
}

fn file(path: &str, children: Vec<Node>) -> FileResult {
    let root = node(Kind::Group, "", Status::Passed, children);
    FileResult { root, warnings: vec!["deprecated".into()], ..FileResult::new(path, Origin::Cached) }
}

fn eventful() -> FileResult {
    let mut divides = saying("before", test("divides", Status::Passed));
    divides.fail(Cause::DivisionByZero);
    let mut store = node(Kind::Group, "store", Status::Passed, vec![test("reads", Status::NotRun)]);
    store.fail(Failure {
        phase: Phase::Hook(HookKind::BeforeAll),
        message: Some("no disk".into()),
        ..Cause::Abort.into()
    });
    let math = vec![saying("one\ntwo", test("adds", Status::Passed)), divides, test("later", Status::Todo)];
    let others =
        [test("needs", Status::Blocked("dependency cycle".into())), test("far", Status::Skipped(Skip::Unfocused))];
    file("a.spec.ts", [node(Kind::Group, "math", Status::Passed, math), store].into_iter().chain(others).collect())
}

fn whole_run(files: Vec<FileResult>, verbose: bool) -> String {
    let printed: String = files.iter().map(|file| file::render(file, verbose)).collect();
    let (started, duration) = (SystemTime::UNIX_EPOCH, Duration::from_millis(1250));
    printed
        + &summary::render(&RunResult {
            files,
            harness: "wasmtime".into(),
            problems: vec![],
            shard: None,
            shuffle: None,
            coverage: None,
            started,
            duration,
        })
}

#[test]
fn a_run_shows_every_kind_of_trouble() {
    let broken = FileResult {
        error: Some(FileError::Compile("ERROR TS2304: Cannot find name 'x'.".into())),
        ..FileResult::new("b.spec.ts", Origin::Compiled)
    };
    let mut fine = file("c.spec.ts", vec![test("works", Status::Passed)]);
    fine.snapshots = crate::snapshot::Tally { matched: 2, changed: 1, rewritten: 1, ..<_>::default() };
    assert_snapshot!(strip_str(&whole_run(vec![eventful(), broken, fine], false)), @r"
    FAIL a.spec.ts · 1 failed, 1 blocked, 1 not run, 1 passed, 1 skipped, 1 todo (0 ms)
      math > adds
      │ one
      │ two

      ✗ a.spec.ts > math > divides
        division by zero

        output
        │ before

      ✗ a.spec.ts > store
        beforeAll hook: abort: no disk

      ✗ a.spec.ts > needs
        blocked: dependency cycle

      ○ store > reads (not run)

    FAIL b.spec.ts

      ✗ b.spec.ts
        did not compile
        ERROR TS2304: Cannot find name 'x'.

    PASS c.spec.ts · 1 passed (0 ms)

    warning: deprecated
      from a.spec.ts and 1 more

    ✗ a.spec.ts > math > divides
    ✗ a.spec.ts > store
    ✗ a.spec.ts > needs
    ✗ b.spec.ts

        Files  2 failed, 1 passed (2 from the cache)
        Tests  1 failed, 1 blocked, 1 not run, 2 passed, 1 skipped, 1 todo
        Focus  `only` left out 1 of the tests and groups
    Snapshots  1 updated, 2 matched
         Time  1.25 s on wasmtime
    ");
}

#[test]
fn verbose_lists_the_tree() {
    let text = strip_str(&file::render(&eventful(), true)).to_string();
    assert_snapshot!(text.split("\n\n").next().unwrap(), @r"
    FAIL a.spec.ts · 1 failed, 1 blocked, 1 not run, 1 passed, 1 skipped, 1 todo (0 ms)
      ✗ math
        ✓ adds
          │ one
          │ two
        ✗ divides
          │ before
        ○ later (todo)
      ✗ store
        ○ reads (not run)
      ✗ needs (blocked)
      ○ far (not in focus)
    ");
}

#[test]
fn guest_text_cannot_steer_the_terminal() {
    let evil = "\u{1b}]0;title\u{7}\u{9b}2J\rx";
    let mut failing = saying(evil, test(evil, Status::Passed));
    failing.fail(Failure { message: Some(evil.into()), notes: vec![evil.into()], ..Cause::Thrown(evil.into()).into() });
    let mut file = file(evil, vec![failing, test(evil, Status::Blocked(evil.into()))]);
    (file.warnings, file.error) = (vec![evil.into()], Some(FileError::Input(evil.into())));
    for verbose in [false, true] {
        let text = whole_run(vec![file.clone(), file.clone()], verbose);
        assert!(!text.contains("\u{1b}]") && !text.contains(['\u{7}', '\u{9b}', '\r']), "{text:?}");
        assert!(text.contains(r"\u001b]0;title"));
    }
}
