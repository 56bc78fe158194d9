use insta::assert_snapshot;

use super::*;
use crate::host::Scene;
use crate::results::{Frame, HookKind, Location};
use crate::value::sample::*;

fn unequal(actual: Sample, expected: Sample) -> Failure {
    let expected = Expected { wanted: Wanted::Value(expected.value()), negated: false };
    Failure { actual: Some(actual.value()), expected: Some(expected), ..Cause::Assertion("toBe".into()).into() }
}

fn frame(function: &str, column: u32, text: &str) -> Frame {
    let location = Location { path: "a.spec.ts".into(), line: 4, column, text: Some(text.into()) };
    Frame { function: function.into(), location: Some(location), start: None }
}

#[test]
fn an_assertion_shows_its_line_values_notes_and_stack() {
    let failure = Failure {
        message: Some("second basket".into()),
        stack: vec![frame("check", 9, "  /*😀*/expect(total).toBe(42);"), frame("run", 1, "")].into(),
        notes: vec!["Repeat it with --seed 7".into()],
        ..unequal(int(48213), int(42))
    };
    assert_snapshot!(explanation(&failure), @r"
    toBe failed: second basket

    a.spec.ts:4:9
      |
    4 |   /*😀*/expect(total).toBe(42);
      |         ^^^^^^

      expected: 42
        actual: 48213

    Repeat it with --seed 7

    at check (a.spec.ts:4:9)
    at run (a.spec.ts:4:1)
    ");
}

#[test]
fn a_headline_is_one_harmless_line_and_never_blank() {
    let message = Some("no\n\u{1b}[2Jdatabase".into());
    let failure = Failure { phase: Phase::Hook(HookKind::BeforeAll), message, ..Cause::Abort.into() };
    assert_eq!(headline(&failure), r"beforeAll hook: abort: no \u001b[2Jdatabase");
    assert_eq!(headline(&Cause::Thrown(" ".into()).into()), "failed without a message");
}

#[test]
fn a_negated_expectation_has_one_not() {
    let wanted = Wanted::Related("greater than".into(), byte(3).value());
    let failure = Failure { expected: Some(Expected { wanted, negated: true }), ..Cause::Abort.into() };
    assert_eq!(expected(&failure, &Profile::SUMMARY).unwrap(), "Not greater than 3 as u8");
}

#[test]
fn small_values_are_shown_whole_before_their_differences() {
    let order = |items: &[i64], note| {
        class("Order", [("items", array(items.iter().copied().map(int))), ("note", string(note))])
    };
    assert_snapshot!(explanation(&unequal(order(&[1, 3], "a\r\n"), order(&[1, 2, 3], "a\n"))), @r#"
    toBe failed

      expected: Order {items: [1, 2, 3], note: "a\n"}
        actual: Order {items: [1, 3], note: "a\r\n"}

    at .items
      expected: length 3
        actual: length 2

    at .items[1]
       missing: 2

    at .note
      expected: "a\n"
        actual: "a\r\n"
    "#);
}

#[test]
fn long_strings_are_shown_where_they_differ() {
    let long = |middle| string(&format!("{}{middle}{}", "é".repeat(5000), "z".repeat(5000)));
    let text = explanation(&unequal(long("\u{a0}"), long(" ")));
    assert!(text.contains(r"éé\u00a0zz") && text.contains("éé zz") && text.contains("index 5000"), "{text}");
    assert!(text.len() < 1000);
}

#[test]
fn a_line_diff_shows_line_ends_and_trailing_spaces() {
    assert_snapshot!(explanation(&unequal(string("a\r\nb\nc \nd"), string("a\nb\nc\nd"))), @r"
    toBe failed

    - expected
    + actual
    @ line 1
    - a
    + a\r
      b
    - c
    + c·
      d
    ");
}

#[test]
fn the_diff_of_large_snapshots_is_bounded() {
    let numbered = |from: u32| Some((from..from + 20_000).map(|line| format!("{line}\n")).collect());
    let failure = Cause::Snapshot { key: "k".into(), stored: numbered(0), recorded: numbered(50_000) }.into();
    let text = explanation(&failure);
    assert!(text.contains("- 0\n") && text.contains("+ 50000\n") && text.lines().count() < 60, "{text}");
}

#[test]
fn any_line_and_column_can_be_quoted() {
    let long = format!("{}boom(){}", "\t界".repeat(50_000), ";".repeat(50_000));
    let quoted =
        |column, line| explanation(&Failure { stack: vec![frame("f", column, line)].into(), ..Cause::Abort.into() });
    let text = quoted(100_001, &long);
    assert!(text.contains("boom()") && text.len() < 2000, "{text}");
    for (column, line) in [(0, ""), (9, "a"), (2, "😀"), (1, "\u{1b}[2J")] {
        let text = quoted(column, line);
        assert!(text.contains(&format!("a.spec.ts:4:{column}")) && !text.contains('\u{1b}'), "{text}");
    }
}

#[test]
fn recursion_is_folded() {
    let names = ["leaf"].into_iter().chain(["even", "odd"].repeat(500)).chain(["main"]);
    assert_snapshot!(stack(&names.map(|name| frame(name, 1, "")).collect::<Vec<_>>()), @r"
    at leaf (a.spec.ts:4:1)
    at even (a.spec.ts:4:1)
    at odd (a.spec.ts:4:1)
    … the 2 frames above, 499 more times
    at main (a.spec.ts:4:1)
    ");
}

#[test]
fn a_trace_keeps_the_space_before_its_numbers() {
    let trace = |numbers| {
        output(
            &Output::Trace { message: "at".into(), numbers, stack: <_>::default(), caller: Scene::default().caller() },
            &Profile::SUMMARY,
        )
    };
    assert_eq!([trace(vec![]), trace(vec![1.0, 2.5])], ["trace: at ", "trace: at 1, 2.5"]);
}
