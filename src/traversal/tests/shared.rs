//! Tests of the globals.

use super::fake::*;
use crate::results::HookKind::*;
use crate::results::{Cause, Mode, Phase, Status};
use crate::traversal::MAX_DEPTH;

#[test]
fn a_group_is_found_when_its_turn_comes_and_hooks_nest() {
    let played = play(|g| {
        g.hooks();
        g.it("a", nothing);
        g.describe("g", |g| {
            g.hooks();
            g.it("b", nothing);
        });
    });
    let wanted = ".beforeAll .beforeEach a .afterEach g g.beforeAll .beforeEach g.beforeEach b g.afterEach .afterEach \
                  g.afterAll .afterAll";
    assert_eq!(played.order(), wanted);
    assert_eq!((played.instances, played.most_states, played.file.planning), (1, 0, None));
}

#[test]
fn tests_see_what_earlier_ones_did() {
    let played = play(|g| {
        g.it("a", abort);
        g.it("b", Guest::show_trail);
    });
    assert_eq!((played.statuses().as_str(), played.printed("b")), ("a=Failed b=Passed", vec!["a b"]));
}

#[test]
fn an_abort_before_the_first_test_fails_the_file() {
    let top_level = play(|g| {
        g.it("a", nothing);
        abort(g);
    });
    assert_eq!((top_level.statuses().as_str(), &top_level.file.root.status), ("a=NotRun", &Status::Failed));
    let group = play(|g| {
        g.describe("g", abort);
        g.it("later", nothing);
    });
    assert_eq!(group.statuses(), "g=Failed later=Passed");
}

#[test]
fn a_failed_hook_stops_its_group_which_still_cleans_up() {
    let played = play(|g| {
        g.describe("g", |g| {
            g.hook(BeforeEach, abort);
            g.hooks();
            g.it("a", nothing);
            g.it("b", nothing);
        });
        g.it("sibling", nothing);
    });
    assert_eq!(played.statuses(), "g=Failed a=NotRun b=NotRun sibling=Passed");
    assert_eq!(played.order(), "g g.beforeAll g.beforeEach g.afterEach g.afterAll sibling");
    assert_eq!(played.failures("g"), [(Phase::Hook(BeforeEach), Cause::Abort)]);
}

#[test]
fn a_negated_test_needs_a_throw_and_has_no_children() {
    let played = play(|g| {
        g.it("throws", |g| {
            g.it("child", nothing);
            abort(g);
        })
        .negated = true;
        g.it("returns", nothing).negated = true;
        g.it("hangs", time_out).negated = true;
    });
    assert_eq!(played.statuses(), "throws=Passed returns=Failed hangs=Failed");
}

#[test]
fn filters_reach_nested_groups_and_spare_hooks() {
    let spec: Code = |g| {
        g.describe("outer", |g| {
            g.it("a", nothing);
            g.describe("inner", |g| _ = g.it("b", nothing));
        });
        g.describe("other", |g| {
            g.hooks();
            g.it("c", nothing);
        });
    };
    assert_eq!(play_with(&filtered(None, Some("^inner$")), spec).order(), "outer inner b other");
    assert_eq!(play_with(&filtered(Some("^a$"), None), spec).order(), "outer a inner other");
}

#[test]
fn a_test_that_a_hook_declares_is_run_or_reported() {
    let played = play(|g| {
        g.hook(BeforeAll, |g| _ = g.it("in time", nothing));
        g.hook(AfterAll, |g| _ = g.it("too late", nothing));
        g.it("planned", abort).traits.mode = Mode::Todo;
    });
    assert_eq!(played.statuses(), "planned=Todo in time=Passed too late=NotRun");
}

#[test]
fn nothing_runs_once_the_instance_is_lost() {
    let played = play(|g| {
        g.hooks();
        g.it("a", lose_harness);
        g.it("b", nothing);
    });
    assert_eq!(played.order(), ".beforeAll .beforeEach a");
    assert_eq!(played.statuses(), "a=Failed b=NotRun");
}

#[test]
fn endless_nesting_is_refused() {
    let check = || {
        fn nest(guest: &mut Guest) {
            guest.describe("deeper", nest);
        }
        let played = play(nest);
        assert_eq!((played.calls.len(), played.file.root.is_ok()), (MAX_DEPTH, false));
    };
    // The stack that a run gives each file.
    std::thread::Builder::new().stack_size(crate::harness::THREAD_STACK).spawn(check).unwrap().join().unwrap();
}
