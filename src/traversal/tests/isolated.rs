//! Tests with fresh state.

use std::num::NonZeroUsize;
use std::sync::Barrier;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use super::fake::*;
use crate::results::HookKind::*;
use crate::results::{Amendment, Cause, Hint, Mode, Phase};
use crate::traversal::{Cores, Options};

fn on_cores(count: usize) -> Options {
    Options { cores: Cores::new(NonZeroUsize::new(count).unwrap()), spread: true, ..Options::default() }
}

#[test]
fn a_test_sees_its_ancestors_and_its_hooks_and_nothing_else() {
    let played = play(|g| {
        g.hooks();
        g.test("first", nothing);
        g.suite("other", |g| _ = g.test("cousin", nothing));
        g.suite("s", |g| {
            g.hooks();
            g.test("sibling", nothing);
            g.test("t", |g| g.hook(AfterAll, nothing));
            g.test("u", |g| g.hook(AfterAll, Guest::show_trail));
        });
    });
    let before = "s .beforeAll s.beforeAll .beforeEach s.beforeEach";
    assert_eq!(played.printed("u"), [format!("{before} u s.afterEach .afterEach u.afterAll")]);
    assert!(played.order().ends_with("u.afterAll s.afterAll .afterAll"));
}

#[test]
fn the_cost_is_one_call_for_each_node_and_few_states() {
    let played = play(|g| {
        for _ in 0..100 {
            g.suite("s", |g| (0..20).for_each(|_| _ = g.test("t", nothing)));
        }
    });
    let count = |name| played.calls.iter().filter(|call| *call == name).count();
    assert_eq!((count("t"), played.instances), (2000, 1));
    assert!(count("s") <= 200 && played.most_states <= 17, "{} calls, {} states", count("s"), played.most_states);
}

#[test]
fn a_wide_suite_is_not_declared_again_for_each_of_its_suites() {
    let played = play(|g| {
        g.suite("wide", |g| {
            for _ in 0..30 {
                g.suite("s", |g| (0..30).for_each(|_| _ = g.suite("inner", |g| _ = g.test("t", nothing))));
            }
        });
    });
    assert_eq!(played.calls.iter().filter(|call| *call == "wide").count(), 1);
}

#[test]
fn a_child_starts_from_a_silent_replay_of_its_parent() {
    let played = play(|g| {
        g.hook(BeforeEach, nothing);
        g.test("parent", |g| {
            g.show_trail();
            g.test("child", Guest::show_trail);
        });
    });
    assert_eq!(played.printed("parent"), [".beforeEach parent"]);
    assert_eq!(played.printed("child"), ["parent .beforeEach child"]);
}

#[test]
fn a_parent_that_needs_its_hooks_hands_on_the_state_of_its_real_run() {
    let played = play(|g| {
        g.hook(BeforeEach, nothing);
        g.test("traps", |g| if g.has_run(".beforeEach") { _ = g.test("a", Guest::show_trail) } else { abort(g) });
        g.test("differs", |g| _ = g.test(if g.has_run(".beforeEach") { "b" } else { "wrong" }, Guest::show_trail));
    });
    assert_eq!(played.printed("a"), [".beforeEach traps .beforeEach a"]);
    assert_eq!(played.printed("b"), [".beforeEach differs .beforeEach b"]);
}

#[test]
fn a_child_that_is_not_declared_again_fails() {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    let played = play(|g| {
        g.test("parent", |g| {
            if RUNS.fetch_add(1, Ordering::Relaxed) == 0 {
                g.test("child", nothing);
            }
        });
    });
    assert_eq!(played.statuses(), "parent=Passed child=Failed");
}

#[test]
fn clean_up_hooks_run_after_a_failure_which_stays_first() {
    let played = play(|g| {
        g.hook(AfterEach, time_out);
        g.hooks();
        g.test("t", abort);
    });
    assert!(played.order().ends_with("t .afterEach .afterEach .afterAll"));
    let phases: Vec<_> = played.failures("t").into_iter().map(|(phase, _)| phase).collect();
    assert_eq!(phases, [Phase::Body, Phase::Hook(AfterEach)]);
}

#[test]
fn only_a_throw_of_the_body_is_an_expected_failure() {
    let played = play(|g| {
        g.test("throws", abort).negated = true;
        g.test("returns", nothing).negated = true;
        g.test("hangs", time_out).negated = true;
        g.suite("s", |g| {
            g.hook(BeforeEach, abort);
            g.test("broken hook", abort).negated = true;
        });
    });
    assert_eq!(played.statuses(), "throws=Passed returns=Failed hangs=Failed s=Passed broken hook=Failed");
}

#[test]
fn a_test_that_skips_itself_is_skipped_unless_it_hangs() {
    fn skip(guest: &mut Guest) {
        guest.observed().set_aside = Some(Mode::Skip);
    }
    let played = play(|g| {
        g.test("throws", |g| {
            skip(g);
            g.test("child", nothing);
            abort(g);
        });
        g.test("hangs", |g| {
            skip(g);
            time_out(g);
        });
    });
    assert_eq!(played.statuses(), "throws=Skipped(Asked) child=Skipped(Asked) hangs=Failed");
}

#[test]
fn modifiers_act_among_siblings() {
    let played = play(|g| {
        g.suite("s", |g| {
            g.test("only", nothing).traits.only = true;
            g.suite("hidden", abort);
        });
        g.suite("skipped", abort).traits.mode = Mode::Skip;
        g.test("todo", |g| {
            g.test("child", nothing);
            abort(g);
        })
        .traits
        .mode = Mode::Todo;
    });
    let wanted = "s=Passed only=Passed hidden=Skipped(Unfocused) skipped=Skipped(Asked) todo=Todo child=Passed";
    assert_eq!(played.statuses(), wanted);
}

#[test]
fn a_broken_suite_costs_only_its_own_tests() {
    let played = play(|g| {
        g.suite("broken", |g| {
            g.test("inside", nothing);
            abort(g);
        });
        g.test("beside", nothing);
    });
    assert_eq!(played.statuses(), "broken=Failed inside=NotRun beside=Passed");
    assert!(!played.file.planning.unwrap().discovery_ok);
}

#[test]
fn a_builder_gives_its_suite_children_and_a_context_gives_it_hints() {
    let played = play(|g| {
        let id = g.suite("s", |g| g.amend(0, Amendment::Hint(Hint::FailurePolicy, 2))).traits.id;
        g.test("a", abort).parent = id;
        g.test("b", nothing).parent = id;
    });
    assert_eq!(
        played.statuses(),
        r#"s=Passed a=Failed b=Blocked("stopped after failure (id:1/id:2): \"s > a\" failed")"#
    );
}

#[test]
fn null_handles_and_unknown_hints_are_warnings() {
    let played = play(|g| {
        g.test("t", nothing);
        g.amend(1, Amendment::DependsOn(0));
        g.amend(1, Amendment::Hint(Hint::RunnerMode, 9));
    });
    assert_eq!(played.statuses(), "t=Passed");
    assert!(played.file.warnings[0].contains("null handle"));
    assert_eq!(played.file.warnings[1], "ignored hint (id:1, preferredRunnerMode=9)");
}

#[test]
fn a_hook_cannot_declare_tests() {
    let played = play(|g| {
        g.hook(BeforeEach, |g| _ = g.test("endless", nothing));
        g.test("t", nothing);
    });
    assert!(matches!(played.failures("t")[..], [(Phase::Hook(BeforeEach), Cause::Misuse(_))]));
}

#[test]
fn a_filter_does_not_block_the_dependents_of_what_it_leaves_out() {
    let played = play_with(&filtered(Some("second"), None), |g| {
        g.test("first", abort);
        g.test("second", nothing).traits.depends_on.push(1);
    });
    assert_eq!(played.statuses(), "first=Skipped(Filtered) second=Passed");
}

#[test]
fn both_kinds_mix_in_one_file() {
    let played = play(|g| {
        g.it("a", nothing);
        g.describe("g", |g| {
            g.it("b", nothing);
            g.suite("s", |g| {
                g.it("c", nothing);
                g.it("d", Guest::show_trail);
            });
        });
        g.it("e", |g| _ = g.test("f", Guest::show_trail));
        g.it("h", Guest::show_trail);
    });
    assert_eq!([played.printed("d"), played.printed("f"), played.printed("h")], [["g s d"], ["e f"], ["a g b e h"]]);
}

#[test]
fn a_test_that_exists_only_on_shared_state_fails() {
    let played = play(|g| {
        g.it("a", nothing);
        g.describe("g", |g| {
            if g.has_run("a") {
                g.test("t", nothing);
            }
        });
    });
    assert_eq!(played.statuses(), "a=Passed g=Passed t=Failed");
}

#[test]
fn a_lost_instance_is_replaced() {
    let played = play(|g| {
        g.test("a", lose_harness);
        g.test("b", nothing);
    });
    assert_eq!((played.statuses().as_str(), played.instances), ("a=Failed b=Passed", 2));
}

#[test]
fn endless_nesting_is_refused() {
    fn nest(guest: &mut Guest) {
        guest.test("deeper", nest);
    }
    assert!(!play(nest).file.root.is_ok());
}

#[test]
fn a_slow_test_is_joined_by_another_instance() {
    static MEETING: Barrier = Barrier::new(2);
    let played = play_with(&on_cores(2), |g| (0..2).for_each(|_| _ = g.test("meets", |_| _ = MEETING.wait())));
    assert_eq!((played.statuses().as_str(), played.instances), ("meets=Passed meets=Passed", 2));
}

#[test]
fn files_share_the_cores_and_results_do_not_depend_on_them() {
    static BUSY: AtomicUsize = AtomicUsize::new(0);
    static BUSIEST: AtomicUsize = AtomicUsize::new(0);
    fn slow(guest: &mut Guest) {
        BUSIEST.fetch_max(BUSY.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        thread::sleep(Duration::from_millis(3));
        BUSY.fetch_sub(1, Ordering::SeqCst);
        guest.show_trail();
    }
    let spec: Code = |g| {
        for number in 0..10 {
            g.suite(&format!("s{number}"), |g| {
                g.test("a", slow);
                g.test("b", |g| _ = g.test("c", slow));
                let id = g.test("d", abort).traits.id;
                g.test("e", slow).traits.depends_on.push(id.cast_signed());
            });
        }
    };
    let facts = |played: Played| {
        let mut outputs = Vec::new();
        played.file.root.walk(&mut |_, node| outputs.push(format!("{:?}", node.output)));
        (played.statuses(), outputs)
    };
    let (alone, options) = (facts(play(spec)), on_cores(3));
    thread::scope(|scope| {
        let files = [(); 2].map(|()| scope.spawn(|| facts(play_with(&options, spec))));
        files.into_iter().for_each(|file| assert_eq!(file.join().unwrap(), alone));
    });
    assert!(BUSIEST.load(Ordering::SeqCst) <= 3);
}
