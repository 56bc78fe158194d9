//! What `trace` and `abort` report, and where.

use crate::project::{COMPILERS, Project};

const SPEC: &str = r#"import { describe, test, beforeEach, expect } from "jest";
import { own } from "./own";
class Pipe { burst(): void { abort("in a method"); } }
describe("suite", () => {
  beforeEach(() => {
    trace("in a hook");
  });
  test("traces", (): void => {
    // A comment => before the first statement.
    trace("numbers", 2, 1.5, 12, 99);
    new Pipe().burst();
  });
});
test("explicit", () => { abort("moved", "other.ts", 70, 3); });
test("index", () => { const none: i32[] = []; none[1]; });
test("caught", () => {
  expect(() => { abort("was" + " caught"); }).toThrow();
  expect(own()).toBe(42);
  assert(false, "built in");
});
"#;

#[test]
fn events_have_true_positions_and_a_crumb() {
    let own = "function trace(value: i32): i32 { return value * 2; } export function own(): i32 { return trace(21); }";
    // The oldest compiler places a call at its last argument, so only the lines of calls are checked.
    for compiler in COMPILERS {
        Project::with_compiler(compiler)
            .file("a.test.ts", SPEC)
            .file("own.ts", own)
            .call(&["as-harness", "run"])
            .exits(1)
            .says("trace: in a hook at a.test.ts:6:")
            .says("crumb: suite kind=3 hook=2 nodeKind=2 at a.test.ts:5:14 [0]")
            .says("trace: numbers (1.5, 12) at a.test.ts:10:")
            .says("abort: in a method at a.test.ts:3:")
            .says("crumb: traces kind=2 hook=0 nodeKind=1 at a.test.ts:8:18 [0, 0]")
            .says("stack: at Pipe#burst (a.test.ts:3:")
            .says("abort: moved at other.ts:70:3")
            .says("crumb: explicit kind=2 hook=0 nodeKind=1 at a.test.ts:14:18 [1]")
            .says("abort: Index out of range at a.test.ts:15:")
            .says("abort: built in at a.test.ts:19:3")
            .never("was caught");
    }
}

#[test]
fn a_trap_in_top_level_code_has_its_line() {
    let spec =
        "const numbers = [1, 0].map<i32>((number) => number);\nconst ratio = numbers[0] / numbers[1];\nlog(ratio);";
    for compiler in COMPILERS {
        Project::with_compiler(compiler).file("a.spec.ts", spec).call(&[]).exits(1).says("a.spec.ts:2:");
    }
}
