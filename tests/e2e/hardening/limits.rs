//! A guest that passes a limit fails by itself, on every harness.

use crate::conformance::on_each;
use crate::project::Project;

#[test]
fn a_wild_guest_fails_only_its_own_tests() {
    let project = Project::with_spec(
        r#"const long = "x".repeat(1_100_000);
function again(): void { expect(again).not.toThrow(); }
test("pointer", () => { console.log(changetype<string>(-8)); });
test("length", () => { const at = heap.alloc(8); store<u32>(at, -2); console.log(changetype<string>(at + 4)); });
test("id", () => { Reflect.attachStackTrace(999_999); });
test("recursion", again);
test("message", () => { throw new Error(long); });
test(long, () => {});
test("prints", () => { for (let i = 0; i < 5; i++) console.log(long); });
test("memory", () => { expect(memory.grow(32_768)).toBe(-1); });"#,
    );
    for run in on_each(project, &[]) {
        run.exits(1).counts(3, 5).passed("prints").passed("memory").says("too much output");
        run.failed("pointer", &["outside memory"]).failed("length", &["outside memory"]);
        run.failed("id", &["no reflected value"]).failed("recursion", &["not.toThrow"]);
        run.passed(&format!("{}…", "x".repeat(64 << 10))).never(&"x".repeat(1_100_000));
    }
}

#[test]
fn memory_past_the_default_limit_can_be_asked_for() {
    let project = Project::with_spec(r#"test("grows", () => { expect(memory.grow(32_768)).not.toBe(-1); });"#);
    project.run(&["--memory-max=-1"]).exits(0);
}

#[test]
fn what_the_host_holds_of_a_file_is_bounded() {
    let project = Project::with_spec(
        r#"const huge = "x".repeat(20_000_000);
function texts(count: i32): string[] { return new Array<string>(count).fill(huge); }
test("too large", () => { expect(texts(7)).toBeNull("my words"); });
test("too large to store", () => { expect(texts(7)).toMatchSnapshot(); });
test("snapshots", () => { for (;;) expect(huge).toMatchSnapshot(); });
test("timers", () => { for (let i = 0; ; i++) console.time(i.toString()); });
describe("failures", () => { for (let i = 0; i < 3; i++) test(i.toString(), () => { expect(huge).toBeNull(); }); });
test("after", () => {});"#,
    );
    // With a damaged snapshot file, no time goes into printing the snapshots.
    let run = project.file("__snapshots__/a.spec.snap", "damaged").run(&[]);
    run.exits(1).passed("after").failed("too large", &["toBeNull", "my words", "too large to show"]);
    run.failed("too large to store", &["too large to show"]).failed("snapshots", &["at most 256 MiB of snapshots"]);
    run.failed("timers", &["console timers"]).failed("2", &["toBeNull", "values are left out"]);
}

#[test]
fn source_that_nests_too_deeply_fails_only_its_file() {
    let spec = |sum: String| format!(r#"test("sums", () => {{ let x = 1; expect({sum}).not.toBe(0); }});"#);
    let project = Project::with_spec(&spec("x + ".repeat(50_000) + "x"))
        .file("b.spec.ts", spec("(".repeat(50_000) + "x" + &")".repeat(50_000)))
        .file("c.spec.ts", spec("x + ".repeat(200) + "x"));
    project.run(&[]).counts(1, 2).passed("sums").says("nests too deeply").says("compiler has crashed");
}
