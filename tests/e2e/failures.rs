//! Failures explain themselves, and spare the tests around them.

use crate::project::Project;

#[test]
fn each_trap_names_its_kind_and_place() {
    let project = Project::with_spec(
        r#"import { ratio } from "./ratio";
class Box { constructor(public text: string) {} }
function dive(box: Box): i32 { return dive(new Box(box.text)) + 1; }
function plunge(depth: i32): i32 { return plunge(depth + 1) + 1; }
test("mismatch", () => { expect(40000 + 1).toBe(2, "first " + "words"); });
test("divides", () => { ratio(1, 0); });
test("indexes", () => { [1][3]; });
test("reads", () => { trace("", 1, load<i32>(0x7fff0000)); });
test("throws", () => { throw new Error("own " + "words"); });
test("shadow stack", () => { dive(new Box("a")); });
test("native stack", () => { plunge(0); });
test("hoards", () => { const kept: ArrayBuffer[] = []; while (true) kept.push(new ArrayBuffer(65536)); });
test("after", () => { expect(new Box("a" + "b")).toStrictEqual(new Box("ab")); });
"#,
    );
    project.write("ratio.ts", "export function ratio(a: i32, b: i32): i32 {\n  return a / b;\n}\n");
    let run = project.run(&["--memory-max", "40"]);
    run.exits(1).passed("after").never("~lib/assay");
    run.failed("mismatch", &["a.spec.ts:5:26", "expect(40000 + 1)", "40001", "first words"]);
    run.failed("divides", &["division by zero", "ratio.ts:2:10", "a.spec.ts:6:"]);
    run.failed("indexes", &["Index out of range", "a.spec.ts:7:"]);
    run.failed("reads", &["out of bounds", "a.spec.ts:8:"]);
    run.failed("throws", &["own words", "a.spec.ts:9:"]);
    run.failed("shadow stack", &["stack overflow", "dive"]);
    run.failed("native stack", &["stack overflow", "plunge"]);
    run.failed("hoards", &["out of memory", "a.spec.ts:12:"]);
    assert!(!run.test("divides").to_string().contains("40001"), "an earlier test's values are left over");
}
