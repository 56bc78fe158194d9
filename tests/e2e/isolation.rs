//! Fresh state and the planner, through the real libraries.

use serde_json::{Value, json};

use crate::project::{COMPILERS, Project};

const FRESH: &str = r#"import { describe, test, before, beforeEach, afterEach, TestContext } from "node:test";
import { strictEqual } from "node:assert";
let befores = 0, eaches = 0, afters = 0;
const grown: i32[] = [];
before(() => { befores++; });
beforeEach(() => { eaches++; });
afterEach(() => { afters++; });
function isFresh(t: TestContext): void {
  strictEqual(befores * 100 + eaches * 10 + afters, 110);
  strictEqual(grown.length, 0);
  for (let i = 0; i < 100000; i++) grown.push(i);
}
describe("suite", () => { console.log("suite " + "body"); test("one", isFresh); test("two", isFresh); });
test("parent", (t) => { console.log("parent " + "body"); t.plan(1); t.assert.ok(true); t.test("child", isFresh); });
test("needs hooks", (t) => { t.assert.equal(eaches, 1); t.test("seen", (t) => { t.assert.fail("not " + "lost"); }); });
test("cleans up", (t) => { t.after(() => { console.log("cleaned " + "up"); }); abort("first"); });
test("skips", (t) => { t.skip("not today"); abort("ignored"); });
test("short", (t) => { t.plan(2); t.assert.ok(true); });
test("spins", () => { while (eaches) {} });
test.expectFailure("spins too", () => { while (eaches) {} });
describe("broken hook", () => { beforeEach(() => { abort("hook"); }); test.expectFailure("expected", () => { abort(); }); });
it("of the globals", () => { expect(befores).toBe(1); });
"#;

#[test]
fn every_test_starts_fresh_and_none_is_lost() {
    for compiler in COMPILERS {
        let run = Project::with_compiler(compiler).file("a.test.ts", FRESH).run(&["--timeout", "1000"]);
        run.exits(1)
            .counts(6, 6)
            .failed("seen", &["not lost"])
            .failed("cleans up", &["first"])
            .says("cleaned up")
            .skipped("skips")
            .failed("short", &["plan mismatch in \"short\": expected 2 assertion(s), saw 1", "a.test.ts:18:"])
            .failed("spins", &["timed out"])
            .failed("spins too", &["timed out"])
            .failed("expected", &["beforeEach hook"]);
        assert_eq!(["suite body", "parent body"].map(|text| run.output.matches(text).count()), [1, 1]);
    }
}

const PLANNED: &str = r#"import { describe, test, TestDeclaration } from "as-harness";
const connect = test("connect", () => { abort("refused"); });
test("query", () => {}).dependsOn(connect);
test("after expected", () => {}).dependsOn(test.fails("expected", () => { abort(); }));
let elsewhere: TestDeclaration | null = null;
describe("bails", (context) => {
  context.bail();
  elsewhere = test("stumbles", () => { abort(); });
  const stopped = test("stopped", () => {});
  test("behind stopped", () => {}).continueOnFailure().dependsOn(stopped);
  test("lenient", () => {}).continueOnFailure().inBand();
});
describe("null", () => { test("handle", () => {}).dependsOn(elsewhere); });
test.sequential("serial 1", () => { abort(); });
test.sequential("serial 2", () => {});
"#;

#[test]
fn a_hook_cannot_skip_a_test_that_has_failed() {
    let spec = r#"import { test, afterEach } from "node:test";
        afterEach((t) => { t.skip(); });
        test("broken", (t) => { t.assert.equal(40 + 2, 7); });"#;
    Project::with_spec(spec).run(&[]).exits(1).failed("broken", &["42"]);
}

#[test]
fn blocked_tests_and_the_plan_show_in_the_reports() {
    let project = Project::new().file("a.test.ts", PLANNED);
    let reports = ["--report", "json=out.json", "--report", "junit=out.xml", "--report", "tap=out.tap"];
    project
        .run(&[&reports[..], &["--report", "csv=out.csv", "--jobs", "2"]].concat())
        .exits(1)
        .counts(5, 3)
        .passed("serial 2")
        .says("blocked by prerequisite (id:1): \"connect\" failed")
        .says("\"null > handle\" depends on a null handle");
    for report in ["out.xml", "out.tap", "out.csv"] {
        assert!(project.read(report).contains("stopped after failure"), "{}", project.read(report));
    }
    let report: Value = serde_json::from_str(&project.read("out.json")).unwrap();
    let planning = &report["files"][0]["planning"];
    let blocked: Vec<_> = planning["blocked"].as_array().unwrap().iter().map(|it| &it["issueType"]).collect();
    assert_eq!(blocked, ["blocked-dependency", "bailed", "blocked-dependency"]);
    let flags = ["discoveryOk", "planningOk", "workerCount"].map(|key| planning[key].clone());
    assert_eq!(flags, [json!(true), json!(false), json!(3)]);
    project.run(&["-t", "query"]).exits(0).counts(1, 0);
}

#[test]
fn thousands_of_tests_give_the_same_results_on_any_number_of_cores() {
    let spec = r#"import { describe, test } from "node:test";
        let runs = 0;
        for (let i = 0; i < 100; i++) describe(i.toString(), () => {
          for (let j = 0; j < 30; j++) test(j.toString(), (t) => { t.assert.ok(++runs == 1 && t.fullName != "7 > 9"); });
        });"#;
    let project = Project::new().file("a.test.ts", spec);
    for jobs in ["1", "4"] {
        project.run(&["--jobs", jobs]).counts(2999, 1).says("a.test.ts > 7 > 9");
    }
}
