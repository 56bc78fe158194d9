//! as-harness's command line and console report.

use crate::project::Project;

const PASSING: &str = r#"import { test } from "as-harness"; test("passes", () => {});"#;

fn run(arguments: &str) -> Vec<&str> {
    ["as-harness"].into_iter().chain(arguments.split_whitespace()).collect()
}

#[test]
fn entries_are_found_and_sorted_as_as_harness_does() {
    let files = ["b.test.ts", "A.spec.ts", "a_b.test.ts", "test/plain.ts", "src/lib.ts", "made/c.test.ts"];
    let left_out = ["test/types.d.ts", "node_modules/x/x.test.ts", ".hidden/y.test.ts"];
    let project = files.iter().chain(&left_out).fold(Project::bare(), |project, file| project.file(file, ""));
    project.write(".gitignore", "made");
    let list = |arguments| project.call(&run(arguments)).exits(0).stdout.replace('\n', " ");
    assert_eq!(list("list"), "a_b.test.ts A.spec.ts b.test.ts made/c.test.ts test/plain.ts ");
    assert_eq!(list("list -i *.test.ts --ignore=made/**"), "A.spec.ts test/plain.ts ");
    assert_eq!(list("list -g src/*.ts b*"), "b.test.ts src/lib.ts ");
    assert_eq!(list("list test b.test.ts -- b.test.ts"), "b.test.ts test/plain.ts ");
    assert_eq!(list("list -g none*"), "");
    project.call(&run("list b.test.ts gone.ts")).exits(1).says("gone.ts: no such file");
}

#[test]
fn bad_usage_is_refused_before_anything_runs() {
    let project = Project::bare();
    for (arguments, words) in [
        ("build", "Unknown command: build"),
        ("run --fast", "Unknown option: --fast"),
        ("list --noAssert", "Unknown option: --noAssert"),
        ("run --harness", "Missing value for --harness"),
        ("run --stackSize big", "Invalid integer for --stackSize: big"),
        ("run --coverage --coverage-format xml", "invalid value 'xml'"),
        ("run", "No entry files found."),
    ] {
        project.call(&run(arguments)).exits(1).says(words).never("PASS");
    }
    assert_eq!(project.call(&run("-v")).stdout.trim(), env!("CARGO_PKG_VERSION"));
    project.call(&run("")).exits(0).says("list");
    project.call(&run("run --help")).exits(0).says("--disableWarning");
}

#[test]
fn a_pass_goes_to_standard_output_and_counts_what_as_harness_counts() {
    let spec = r#"import { describe, test, beforeEach } from "as-harness";
        beforeEach(() => { trace("quiet"); });
        test("logs", (t) => { t.diagnostic("quiet"); console.log(Math.random() < 1 && Date.now() > 0 ? "loud" : ""); });
        test.skip("skipped", () => {});
        test("todo");
        describe("focus", () => { test.only("only", () => {}); test("hidden", () => {}); });"#;
    let project = Project::new()
        .file("a.test.ts", spec)
        .file("b.test.ts", r#"import { test, beforeEach } from "as-harness"; beforeEach(() => { abort(); });"#)
        .file("assembly/__tests__/broken.include.ts", "not code");
    let done = project.call(&run("run"));
    done.exits(0).never("quiet").says("b.test.ts declares no tests");
    let wanted =
        "loud\nPASS 2 passed, 0 failed, 4 discovered with wasmtime.\n`only` left out 1 of the tests and suites.\n";
    assert_eq!(done.stdout, wanted);
    project.run(&run("run --harness js --timeout 5000 -t logs")).counts(1, 0).says("1 discovered with js.");
}

#[test]
fn a_failure_goes_to_standard_error_and_costs_no_other_file() {
    let spec = r#"import { describe, test } from "as-harness";
        describe("sums", () => {
          test("same", (t) => { t.diagnostic("noted"); t.assert.equal(40 + 2, 7, "too many"); });
        });
        test.fails("same", () => {});
        test("waits", () => {}).dependsOn(test.skip("never", () => {}));
        describe("broken", () => { abort("in the " + "suite"); });"#;
    let project = Project::new()
        .file("a.test.ts", spec)
        .file("b.test.ts", PASSING)
        .file("c.test.ts", r#"abort("at the " + "top");"#);
    let done = project.call(&run("run"));
    done.exits(1)
        .says("FAIL 1 passed, 2 failed, 1 blocked, 5 discovered with wasmtime.\n")
        .says("- a.test.ts > sums > same\n  diagnostic: noted\n  fail: too many\n    a.test.ts:3:")
        .says("actual: 42")
        .says("- a.test.ts > same\n  fail: expected failure passed unexpectedly\n")
        .says("- a.test.ts > waits\n  blocked: missing prerequisite (nodeId:4)")
        .says("  issue: missing prerequisite (id:3 <- nodeId:4)")
        .says("Discovery failed while traversing the test tree with wasmtime.")
        .says("fail: in the suite")
        .says("- c.test.ts\n  abort: at the top");
    assert_eq!(done.stdout, "");

    project.write("c.test.ts", "let wrong: i32 = 'text';");
    project.call(&run("run b.test.ts c.test.ts")).exits(2).says("FAIL 1 passed").says("Compilation failed: c.test.ts");
}

#[test]
fn compiler_flags_reach_the_compiler_and_outputs_reach_the_disk() {
    let spec = r#"import { test } from "as-harness";
        test("flags", (t) => { t.assert.equal(ONE + TWO + fromLibrary() + FROM_CONFIG, 10); t.assert.ok(ASC_FEATURE_SIMD); });
        test.fails("asserts", () => { assert(ONE == 2); });"#;
    let project = Project::new()
        .file("a.test.ts", spec)
        .file("base/lib/extra.ts", "export function fromLibrary(): i32 { return 3; }")
        .file("base/other.json", r#"{ "options": { "noAssert": true, "use": ["FROM_CONFIG=4"] } }"#);
    let needed = "run --baseDir base --config other.json --lib lib --use ONE=1 --use=TWO=2 --enable simd";
    let others = [
        "--noAssert --textFile --sourceMap --bindings --disableWarning 235 --disableWarning a.test.ts",
        "--importMemory --noExportMemory --importTable --initialMemory 3 --maximumMemory 90 --zeroFilledMemory",
        "--runtime stub --exportTable --exportRuntime --noUnsafe --pedantic --stats --uncheckedBehavior never",
        "--stackSize 40000 --memoryBase 2048 --tableBase 4 --trapMode allow --disable bulk-memory",
        "--sharedMemory --enable threads --maximumMemory 90 --runtime minimal",
    ];
    for flags in others {
        let done = project.call(&run(&format!("{needed} {flags}")));
        done.exits(0).says("PASS 2 passed");
        assert_eq!(done.output.contains("--noAssert is ignored"), flags.contains("--noAssert"));
    }
    assert!(project.read("a.test.wat").starts_with("(module") && project.has("a.test.wasm"));
    assert!(project.read("a.test.wasm.map").contains("a.test.ts"));
    assert!(project.read("a.test.bindings.js").contains("instantiate") && project.has("a.test.bindings.d.ts"));
    project.call(&run(&format!("{needed} --noEmit"))).exits(0).says("no test runs").says("0 discovered");
}

#[test]
fn coverage_is_text_after_the_summary() {
    let project =
        Project::new().file("lib.ts", "export function used(): void {}\nexport function unused(): void {}").file(
            "a.test.ts",
            r#"import { test } from "jest"; import { used } from "./lib"; test("t", () => { used(); });"#,
        );
    let done = project.call(&run("run --coverage --coverage-point-type function"));
    assert!(done.stdout.contains("with wasmtime.\nCoverage:\nlib.ts 50.00% (1/2)"), "{}", done.output);
}
