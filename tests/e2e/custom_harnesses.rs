//! Harness modules of a project's own.

use std::process::Command;

use serde_json::{Value, json};

use crate::project::{Project, Run};

const PASSING: &str = r#"import { test } from "as-harness"; test("passes", () => {});"#;

const MIXED: &str = r#"import { describe, test, beforeEach } from "as-harness";
import { half } from "./lib";
describe("suite", () => {
  beforeEach((t) => { t.diagnostic("set up"); });
  const good = test("good", () => { trace("traced", 1, half(10)); });
  const bad = test("bad", (t) => { t.assert.equal(40 + 2, 7, "too many"); }).dependsOn(good);
  test("waits", () => {}).dependsOn(bad);
});
test.fails("expected", () => { abort("on purpose"); });
test.skip("skipped", () => {});
export function answer(): i32 { return half(84); }
"#;

fn mixed() -> Project {
    Project::new().file("a.test.ts", MIXED).file("lib.ts", "export function half(n: i32): i32 { return n / 2; }")
}

/// Runs with a harness whose `start` has this body, in which `inner` is a built-in harness.
fn wrapped(project: &Project, body: &str, arguments: &[&str]) -> Run {
    let module = format!(
        r#"import {{ createHarness as builtIn }} from "@as-harness/wasmtime";
        import {{ writeFileSync }} from "node:fs";
        const save = (value) => writeFileSync("saved.json", JSON.stringify(value));
        export function createHarness(bytes, options) {{
          const inner = builtIn(bytes, options);
          return {{ async start() {{ {body} }}, close: () => console.log("closed " + options.artifactOptions.sourceFiles) }};
        }}"#
    );
    project.write("wrapper.mjs", module);
    project.run(&[&["as-harness", "run", "--harness", "./wrapper.mjs"], arguments].concat())
}

fn saved(project: &Project) -> Value {
    serde_json::from_str(&project.read("saved.json")).unwrap()
}

#[test]
fn each_shape_of_module_loads_and_is_called_once_for_each_file() {
    let spec = r#"import { test } from "as-harness"; test("flag", () => { assert(ADDED == 5); });
        test.fails("asserts", () => { assert(ADDED == 6); });"#;
    let runtime = r#"{
        made: 0,
        mutateCompilerArguments(flags) { flags.push("--use", "ADDED=5", "--exportStart", "__start", "--noAssert"); },
        createHarness(bytes) { console.log(`made ${++this.made}`); return builtIn.createHarness(bytes.buffer); },
    }"#;
    let project = Project::new()
        .file("a.test.ts", spec)
        .file("b.test.ts", PASSING)
        .file("tools/one.mjs", format!("import builtIn from '@as-harness/js'; export default {runtime};"))
        .file(
            "tools/two.js",
            format!(
                "import * as builtIn from '@as-harness/js'; export const runtime = {runtime}; runtime.name = 'named';"
            ),
        )
        .file("node_modules/three/package.json", r#"{ "main": "main.cjs" }"#)
        .file(
            "node_modules/three/main.cjs",
            format!("const builtIn = require('@as-harness/wasmtime'); module.exports = {runtime};"),
        )
        .file("node_modules/js/index.js", "throw new Error('shadowed');");
    for (selector, name) in [("./tools/one.mjs", "one"), (".\\tools\\two.js", "named"), ("three", "three")] {
        let run = project.call(&["as-harness", "run", "--harness", selector]);
        run.exits(0)
            .says(&format!("PASS 3 passed, 0 failed, 3 discovered with {name}."))
            .says("made 2")
            .never("made 3");
    }
    project.run(&["b.test.ts", "--harness", "js"]).exits(0);
    project.write("assay.config.js", "export default { harness: 'three' };");
    project.run(&[]).exits(0).says("on three");
}

#[test]
fn a_wrapper_may_copy_or_detach_the_built_in_methods() {
    let project = Project::new().file("a.test.ts", PASSING);
    for body in ["return ({ ...inner }).start();", "const { start } = inner; return start();"] {
        wrapped(&project, body, &[]).exits(0).counts(1, 0);
    }
}

#[test]
fn a_harness_that_cannot_load_says_why() {
    let project = Project::new()
        .file("a.test.ts", PASSING)
        .file("empty.mjs", "export default {};")
        .file("notes.txt", "")
        .file("throws.mjs", "export const createHarness = () => {}; export function mutateCompilerArguments() { throw new Error('no flags'); }")
        .file("stuck.mjs", "await new Promise(() => {});");
    for (selector, words) in [
        ("./gone.mjs", "there is no file"),
        ("./node_modules", "is a folder"),
        ("./notes.txt", "does not end in"),
        ("absent", "no such package"),
        ("node:fs", "without a protocol"),
        ("./empty.mjs", "no function createHarness"),
        ("./throws.mjs", "no flags"),
        ("./stuck.mjs", "can never finish"),
    ] {
        project
            .call(&["as-harness", "run", "--harness", selector])
            .exits(3)
            .says("Harness resolution failed")
            .says(words);
    }
}

#[test]
fn typescript_loads_where_node_strips_types() {
    let module = "import { createHarness } from '@as-harness/js'; const name: string = 'typed'; export default { name, createHarness };";
    let run = Project::new().file("a.test.ts", PASSING).file("h.ts", module).call(&["--harness", "./h.ts"]);
    let strips =
        Command::new("node").args(["-e", "process.exit(process.features.typescript ? 0 : 1)"]).status().unwrap();
    if strips.success() {
        run.exits(0).says("on typed")
    } else {
        run.exits(3).says("Use Node 22.18 or later")
    };
}

#[test]
fn start_returns_the_whole_result_and_tells_the_listeners() {
    let project = mixed();
    let body = "const heard = []; inner.onFailMessage(({ message }) => heard.push(message));
        inner.onDebug(({ source, values, location, crumbs }) => heard.push([source, values, location.line, crumbs[0].name]));
        const result = await inner.start(); save({ result, heard }); return result;";
    wrapped(&project, body, &[]).exits(1).counts(2, 1).failed("bad", &["42", "a.test.ts:6:"]).says("closed a.test.ts");
    let Value::Object(mut all) = saved(&project) else { panic!() };
    assert_eq!(
        all["heard"],
        json!([["trace", [5], 5, "good"], "too many", ["abort", [], 9, "expected"], "on purpose"])
    );
    let mut result = all["result"].take();
    let [metadata, branches] = ["metadata", "branches"].map(|key| result.as_object_mut().unwrap().remove(key).unwrap());
    assert_eq!(metadata, result);
    let summary = ["ok", "discoveryOk", "planningOk", "discoveredTestCount"].map(|key| result[key].clone());
    assert_eq!(summary, [json!(false), json!(true), json!(false), json!(5)]);
    let issue = json!({
        "type": "blocked-dependency", "issueLabel": "blocked by prerequisite",
        "targetIdentityKey": "id:1/id:6", "dependencyIdentityKey": "id:1/id:5",
    });
    assert_eq!((&result["planIssues"], &result["blocked"][0]["node"]["name"]), (&json!([issue]), &json!("waits")));

    let executions = &branches[0]["executions"];
    let bad = json!({
        "nodeIndex": [0, 1], "nodeId": 5, "parentNodeId": 1, "declarationOrder": 4, "kind": 1, "declarationMode": 1,
        "sequenceMode": 0, "preferredRunnerMode": 0, "preferredFailurePolicy": 0, "dependencyNodeIds": [4],
        "only": false, "expectFailure": false, "name": "bad",
    });
    assert_eq!(executions[1]["node"], bad);
    let types = |execution: &Value| {
        execution["events"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["type"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(types(&executions[0]), "nodeStart callbackStart diagnostic callbackPass debug nodePass");
    assert_eq!(types(&executions[1]), "nodeStart callbackStart diagnostic callbackPass failMessage nodeFail");
    assert_eq!(executions[0]["events"][1]["data"], json!({ "nodeIndex": [0], "nodeId": 1, "hook": 2 }));
    assert_eq!(branches[1]["executions"][0]["ok"], true);
}

#[test]
fn single_nodes_exports_and_coverage_can_be_asked_for() {
    let project = mixed();
    let body = "const found = []; inner.onNodeFound(({ name }) => found.push(name));
        const covered = () => inner.getCoverageSnapshot().coveredIds.length > 0;
        const coverage = [covered(), inner.callI32('answer'), covered(), inner.resetCoverage(), covered()];
        const discovered = [[], [0], [9]].map((index) => inner.discover(index));
        const ran = [[0, 0], [0, 1], [1], [2], [0, 9], [-1]].map((index) => inner.run(index));
        let missing; try { inner.callI32('absent'); } catch (error) { missing = error.message.includes('absent'); }
        save({ coverage, discovered, found, ran, missing }); return inner.start();";
    wrapped(&project, body, &["--coverage"]).counts(2, 1).says("lib.ts 100.00%");
    let wanted = json!({
        "coverage": [false, 42, true, null, false],
        "discovered": [true, true, false],
        "found": ["suite", "expected", "skipped", "suite", "good", "bad", "waits"],
        "ran": [true, false, false, true, false, false],
        "missing": true,
    });
    assert_eq!(saved(&project), wanted);
}

#[test]
fn the_verdict_follows_what_the_harness_returns() {
    let (failing, passing) = (mixed(), Project::new().file("a.test.ts", PASSING));
    let edited = |project, edit| wrapped(project, &format!("const r = await inner.start(); {edit}; return r;"), &[]);
    let forgive = "for (const b of r.branches) { b.ok = true; b.executions.forEach((e) => (e.ok = true)); }
        r.ok = r.metadata.ok = true; r.metadata.blocked = []";
    edited(&failing, forgive).exits(0).counts(3, 0);
    edited(&failing, "r.branches = []; r.metadata.blocked = []").exits(1).failed("bad", &["too many"]);
    edited(&failing, "r.ok = r.metadata.ok = true").exits(1);
    edited(&passing, "r.metadata.ok = false").exits(1).says("reported a failure");
    edited(&passing, "r.metadata.discoveryOk = false").exits(1);
    edited(&passing, "r.branches[0].executions[0].ok = false").exits(1).counts(0, 1);
    edited(&passing, "r.branches = []").exits(1).says("no tests ran");
    let hint = "r.metadata.planIssues.push({ type: 'unheard-of' }, { type: 'ignored-hint', issueLabel: 'ignored hint',
        targetIdentityKey: 'id:1', dependencyIdentityKey: '', hintName: 'preferredRunnerMode', hintValue: 7 })";
    edited(&passing, hint).exits(0).says("ignored hint (id:1, preferredRunnerMode=7)");
    let block = "const { node } = r.branches[0].executions.pop();
        r.metadata.blocked.push({ node, issueLabel: 'missing prerequisite', dependencyIdentityKey: 'nodeId:9' })";
    edited(&passing, block).exits(1).says("blocked: missing prerequisite (nodeId:9)");
    edited(&passing, "delete r.metadata").exits(3).says("missing field `metadata`");

    let made_up = "const node = (name) => ({ name, nodeIndex: [0], kind: 1 });
        const events = [{ type: 'failMessage', data: { message: 'made ' + 'up' } }];
        const executions = [{ node: node('first'), ok: false, events }, { node: node('second'), ok: true }];
        return { metadata: { ok: true, discoveryOk: true }, branches: [{ executions }] };";
    wrapped(&passing, made_up, &[]).exits(1).counts(1, 1).failed("first", &["made up"]);
}

#[test]
fn other_bytes_run_in_place_of_the_spec() {
    let project = mixed().file("other.ts", PASSING);
    project.call(&["other.ts", "--no-run"]).exits(0);
    let body = "return builtIn((await import('node:fs')).readFileSync('other.wasm')).start();";
    wrapped(&project, body, &[]).exits(0).counts(1, 0).passed("passes");
    wrapped(&project, "return builtIn(new Uint8Array(3)).start();", &[])
        .exits(3)
        .says("not a valid WebAssembly module");
}

#[test]
fn a_harness_that_breaks_costs_only_that_file() {
    let project = Project::new().file("a.test.ts", PASSING).file("b.test.ts", PASSING);
    for (trouble, words) in [
        ("throw new Error('bro' + 'ken')", "broken"),
        ("process.exit(0)", "died"),
        ("await new Promise(() => {})", "can never finish"),
        ("Promise.reject(new Error('lea' + 'ked'))", "leaked"),
    ] {
        let body =
            format!("if (options.artifactOptions.sourceFiles[0] == 'a.test.ts') {trouble}; return inner.start();");
        wrapped(&project, &body, &[]).exits(3).passed("passes").says("Host execution failed: a.test.ts").says(words);
    }
    let frames = "new WebAssembly.Instance(new WebAssembly.Module(bytes), { 'as-harness': { write_event() {} } });";
    wrapped(&project, frames, &[]).exits(3).says("binary event frames").says("custom-harnesses.md");
}
