//! No false pass and no hang: hooks, timeouts, traps and runs in which nothing happens.

use crate::project::Project;

#[test]
fn a_timeout_fails_its_test_and_leaves_the_heap_sound() {
    let project = Project::with_spec(
        r#"let going = true;
const kept: string[][] = [];
test("spins", () => { while (going) {} });
test("churns", () => { for (let i = 0; going; i++) kept[i % 500] = [i.toString(), "x"]; });
test("recurses", () => { slow(90); });
throws("is no throw", () => { while (going) {} });
test("is not caught", () => { expect(() => { while (going) {} }).toThrow(); });
test("after", () => { __collect(); for (let i = 0; i < kept.length; i++) expect(kept[i][1]).toBe("x"); });
function slow(n: i32): i32 { return n < 2 ? n : slow(n - 1) + slow(n - 2); }
"#,
    )
    .file("top.spec.ts", "let going = true; test('never', () => {}); while (going) {}")
    .file("hook.spec.ts", "let going = true; beforeEach(() => { while (going) {} }); test('hooked', () => {});");
    let run = project.run(&["--timeout", "300"]);
    run.exits(1).passed("after").skipped("never").skipped("hooked");
    for name in ["spins", "churns", "recurses", "is no throw", "is not caught", "top-level code", "beforeEach hook"] {
        run.failed(name, &["timed out after 300 ms"]);
    }
    run.failed("spins", &["a.spec.ts:3:"]);
}

#[test]
fn a_spec_that_starts_over_on_faster_code_is_reported_once() {
    let project = Project::with_spec(
        r#"let runs = 0;
test("first", () => { console.log("said " + "once"); expect(++runs).toBe(1); });
test("long", () => { const end = performance.now() + 500; while (performance.now() < end) {} });
test("last", () => { expect(runs).toBe(1); });"#,
    );
    let run = project.run(&["--bail", "--verbose"]);
    assert_eq!(run.exits(0).counts(3, 0).output.matches("said once").count(), 1);
}

#[test]
fn caught_traps_leak_no_stack_and_passing_matchers_no_memory() {
    let project = Project::with_spec(
        r#"class Box { constructor(public text: string) {} }
function fail(box: Box): void { throw new Error(box.text); }
test("throws often", () => { for (let i = 0; i < 20000; i++) expect(() => { fail(new Box("no")); }).toThrow(); });
throws("a sound body is no throw", () => { expect(new Box("a")).toStrictEqual(new Box("a")); });
test("compares often", () => {
  const big = new Array<i32>(1000), twin = big.slice();
  for (let i = 0; i < 20000; i++) expect(big).toStrictEqual(twin);
});"#,
    );
    let run = project.run(&["--memory-max", "8"]);
    run.passed("throws often")
        .passed("compares often")
        .failed("a sound body is no throw", &["expected a failure", "a.spec.ts:4:"]);
}

#[test]
fn a_stack_overflow_never_makes_a_later_body_throw() {
    let project = Project::with_spec(
        r#"function digits(n: i32): i32 { return n.toString().length; }
function total(n: i32): i32 { return digits(n) + total(n + 1); }
for (let round = 0; round < 3; round++) throws("overflows", () => { total(0); });
test("sound", () => { const kept: string[] = []; for (let i = 0; i < 200000; i++) kept.push(i.toString()); });
throws("no throw", () => { for (let i = 0; i < 20; i++) new ArrayBuffer(1 << 20); });
throws("frees twice", () => { const block = heap.alloc(8); heap.free(block); heap.free(block); });"#,
    );
    project.run(&[]).counts(5, 1).failed("no throw", &["expected a failure"]);
    project.run(&["--harness", "js"]).failed("no throw", &[]);
}

#[test]
fn a_projects_exports_do_not_replace_the_runners() {
    let spec = "import { _start } from './main'; export function __call(callback: i32): void {}
        test('a', () => { expect(_start()).toBe(7); });";
    let project = Project::with_spec(spec).file("main.ts", "export function _start(): i32 { return 40 + 2; }");
    project.file("asconfig.json", r#"{ "entries": ["main.ts"] }"#).run(&[]).failed("a", &["42"]);
}

#[test]
fn a_test_that_a_hook_declares_runs_or_fails_the_file() {
    let project = Project::with_spec("HOOK(() => { it('late', () => { trace(''); }); }); it('a', () => {});");
    for (old, hook, exit) in [("HOOK", "beforeAll", 0), ("beforeAll", "beforeEach", 1), ("beforeEach", "afterAll", 1)] {
        project.edit("a.spec.ts", old, hook);
        project.run(&[]).exits(exit).says(if exit == 0 { "2 passed" } else { "a hook declared \"late\" too late" });
    }
}

#[test]
fn a_broken_hook_or_group_is_a_failure_with_its_cause() {
    let project = Project::with_spec(
        r#"describe("set-up", () => {
  beforeAll(() => { throw new Error("no " + "database"); });
  afterAll(() => { console.log("cleaned " + "up"); });
  it("stopped", () => {});
});
describe("body", () => { it("abandoned", () => {}); throw new Error("bad " + "body"); });
describe("sound", () => { it("fine", () => {}); });"#,
    );
    let run = project.run(&[]);
    run.exits(1).passed("fine").skipped("stopped").skipped("abandoned").says("cleaned up").says("not run");
    run.failed("beforeAll hook", &["no database", "a.spec.ts:2:"]).failed("group body", &["bad body", "a.spec.ts:6:"]);
}

#[test]
fn a_run_in_which_nothing_ran_fails_unless_allowed() {
    let project = Project::new();
    project.run(&[]).exits(1).says("no spec files");
    project.run(&["--pass-with-no-tests"]).exits(0);
    project.write(
        "a.spec.ts",
        "describe('outer', () => { it('one', () => {}); describe('inner', () => { it('two', () => {}); }); });",
    );
    project.run(&["-t", "three"]).exits(1).says("none matches the filter");
    project.run(&["-g", "inner"]).exits(0).counts(1, 0).passed("two");
    project.run(&["-t", "^o(?!x)"]).exits(0).counts(1, 0).passed("one");
    project.write("a.spec.ts", "todo('later');");
    project.run(&[]).exits(1).says("no tests ran");
}

#[test]
fn a_compile_error_spares_the_other_files() {
    let project = Project::with_spec("test('broken', () => { expect<i32>(missingName).toBe(1); });")
        .file("b.spec.ts", "test('fine', () => {});");
    project.run(&[]).exits(2).passed("fine").says("missingName");
    project.call(&["asp"]).exits(1);
}

#[test]
fn the_standard_imports_are_served_and_a_missing_one_is_named() {
    let project = Project::with_spec(
        r#"@external("ledger", "balanceOf") declare function balanceOf(id: i32): i32;
test("standard", () => {
  console.time("clock"); console.warn("care" + "ful"); console.timeEnd("clock");
  trace("numbers", 2, 1.5, 3);
  expect(Date.now()).toBeGreaterThan(1_600_000_000_000);
  expect(performance.now()).toBeGreaterThanOrEqual(0);
  expect(Math.random()).not.toBe(Math.random());
  expect(JSMath.round(-2.5) + JSMath.imul(4294967295, 2) + JSMath.PI).toBe(Math.PI - 4);
  const random = new Uint8Array(32);
  crypto.getRandomValues(random);
  expect(random).not.toStrictEqual(new Uint8Array(32));
  __collect();
});
throws("missing", () => { balanceOf(1); });"#,
    );
    let run = project.run(&["--verbose"]);
    run.passed("standard").says("careful").says("clock: ").says("trace: numbers 1.5, 3");
    run.failed("missing", &["ledger", "balanceOf", "a.spec.ts:14:"]);
}

#[test]
fn a_traced_heap_ties_blocks_and_errors_to_tests() {
    let project = Project::with_spec(
        r#"const kept = new StaticArray<ArrayBuffer | null>(1);
test("tidy", () => { expect([1, 2]).toStrictEqual([1, 2]); });
test("keeps", () => { kept[0] = new ArrayBuffer(8); });
@external("rtrace", "onfree") declare function onfree(block: usize): void;
throws("frees twice", () => { onfree(0x7ffff0); unreachable(); });"#,
    )
    .file("asconfig.json", r#"{ "options": { "use": ["ASC_RTRACE=1"] } }"#);
    project.run(&[]).counts(2, 1).failed("frees twice", &["rtrace", "not allocated"]);
    let verbose = project.call(&["asp", "--verbose"]);
    verbose.says("keeps RTrace: +1").never("tidy RTrace");
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_outlives_an_interrupted_run() {
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    fn wait_for<T>(mut found: impl FnMut() -> Option<T>) -> T {
        (0..3000).find_map(|_| found().or_else(|| (std::thread::sleep(Duration::from_millis(20)), None).1)).unwrap()
    }
    for signal in [Signal::INT, Signal::KILL] {
        let project = Project::with_spec("")
            .file("asconfig.json", r#"{ "options": { "transform": ["./stuck.mjs"] } }"#)
            .file("stuck.mjs", "import fs from 'node:fs'; fs.writeFileSync('pid', `${process.pid}\\n`); for (;;);");
        let mut assay = project.command(&[]).spawn().unwrap();
        let worker = wait_for(|| project.has("pid").then(|| project.read("pid")).filter(|pid| pid.ends_with('\n')));
        kill_process(Pid::from_child(&assay), signal).unwrap();
        assert!(!assay.wait().unwrap().success());
        let status = format!("/proc/{}/status", worker.trim());
        wait_for(|| std::fs::read_to_string(&status).map_or(true, |status| status.contains("zombie")).then_some(()));
    }
}
