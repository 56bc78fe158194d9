//! Properties draw what they are asked for, and report a minimal example with the seed that repeats it.

use crate::conformance::WAZERO;
use crate::project::{COMPILERS, Project};

const SPEC: &str = r#"import { Gen, mock, property } from "assay";
class Point { constructor(public x: u8, public label: string) {} }
function one(): i32 { return 1; }
let runs = 0;
beforeEach(() => { runs = 10; });
afterEach(() => { expect(runs).toBe(10); });

property("same state", (g: Gen) => { expect(++runs + one()).toBe(12); mock(one, () => 2); });
property("ranges", (g: Gen) => {
  expect(abs(g.int<i8>(-3, 3)) <= 3 && g.int<u32>(u32.MAX_VALUE - 1) > 1 << 31 && g.int<i64>(-9, -7) < -6).toBe(true);
  expect(g.float<f32>(0.25, 0.5) <= 0.5 && g.string(2, 2).length == 2 && g.bytes(3).length >= 3).toBe(true);
  expect(g.stringOf("😀", 1, 1)).toBe("😀");
}, 50);
property("boundary", (g: Gen) => { const n = g.int(0, 1_000_000); log(n + 1); expect(n <= 70_000).toBe(true); });
property("edge", (g: Gen) => { expect(abs(g.int<i64>()) >= 0).toBe(true); });
property("unsigned", (g: Gen) => { expect(g.int<u64>() < u64.MAX_VALUE - 5).toBe(true); });
property("small", (g: Gen) => { expect(g.int<i16>() > -300 || g.int<u8>() < 200).toBe(true); });
property("float", (g: Gen) => { expect(g.float()).not.toBeNaN(); });
property("text", (g: Gen) => { expect(g.string().length < 3 || g.bytes().length < 2).toBe(true); });
property("objects", (g: Gen) => {
  const points = g.array<Point>((g) => new Point(g.int<u8>(), g.pick(["p", "q"])));
  expect(points.some((point) => point.x > 9 && point.label == "q") && g.bool()).toBe(false);
});
property("same fault", (g: Gen) => { const n = g.int(0, 999); if (n > 500) unreachable(); assert(n % 500 != 1); });
property("hangs", (g: Gen) => { const n = g.int(0, 1000); while (n > 40) {} });
property("assumes", (g: Gen) => { const n = g.int(0, 99); g.assume(n % 2 == 1); expect(n < 10).toBe(true); });
property("discards", (g: Gen) => { g.assume(false); }, 5);
property("empty", (g: Gen) => { g.int(2, 1); });
property("snapshot", (g: Gen) => { expect(1).toMatchSnapshot(); });
property.skip("skipped", (g: Gen) => { unreachable(); });
"#;

fn check(project: Project, harness: &str) {
    let run = project.file("a.spec.ts", SPEC).run(&["--seed", "41", "--timeout", "1000", "--harness", harness]);
    run.exits(1).passed("same state").passed("ranges").skipped("skipped").says("70002");
    run.failed("boundary", &["Draw 1: 70001", "--seed 41", "a.spec.ts:14:"]);
    run.failed("edge", &["Draw 1: -9223372036854775808"]);
    run.failed("unsigned", &["Draw 1: 18446744073709551610"]);
    run.failed("small", &["Draw 1: -300", "Draw 2: 200"]);
    run.failed("float", &["Draw 1: NaN"]);
    run.failed("text", &["Draw 1: \"aaa\"", "Draw 2: Uint8Array [0, 0]"]);
    run.failed("objects", &["Draw 1: [Point {x: 10, label: \"q\"}]", "Draw 2: true"]);
    run.failed("same fault", &["unreachable", "Draw 1: 501"]);
    run.failed("hangs", &["timed out after 1000 ms", "Draw 1: 41"]);
    run.failed("assumes", &["Draw 1: 11"]);
    run.failed("discards", &["only 0 of 5"]);
    run.failed("empty", &["from 2 to 1 is empty"]);
    run.failed("snapshot", &["cannot record a snapshot"]);
}

#[test]
fn failures_shrink_on_every_compiler() {
    COMPILERS.into_iter().for_each(|compiler| check(Project::with_compiler(compiler), "wasmtime"));
}

#[test]
fn failures_shrink_on_every_harness() {
    check(Project::new(), "js");
    if let Some(program) = &*WAZERO {
        check(Project::new().env("ASSAY_WAZERO", program.to_str().unwrap()), "wazero");
    }
}

#[test]
fn examples_depend_on_the_seed_and_the_name_alone() {
    let project = Project::with_spec(
        r#"import { Gen, property } from "assay";
import { describe, expect } from "vitest";
function show(g: Gen): void { console.log("drew " + g.string(20).length.toString() + g.int<u64>().toString()); }
property("first", show);
describe("of a library", () => { property("second", show); property("fails", (g) => { expect(g.int() < 5).toBe(true); }); });
"#,
    );
    let last_draw = |arguments: &[&str]| {
        let run = project.run(&[arguments, &["--verbose"]].concat());
        run.output.lines().rfind(|line| line.contains("drew ")).unwrap().to_owned()
    };
    let usual = last_draw(&["--seed", "1"]);
    assert_eq!(usual, last_draw(&["--seed", "1", "--test", "second", "--shuffle"]));
    assert_ne!(usual, last_draw(&["--seed", "2"]));
    assert_ne!(usual, last_draw(&["--seed", "1", "--examples", "100"]));
    project.run(&[]).failed("fails", &["Draw 1: 5", "--seed"]);
}
