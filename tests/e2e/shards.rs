//! A run that is split across machines has the verdict and the reports of one that is not.

use std::fs;

use crate::project::{Project, Run};
use crate::reports::assert_valid_ctrf;

fn shard(project: &Project, share: &str, report: &str, more: &[&str]) -> Run {
    project.call(&[&["--shard", share, "--report", &format!("ctrf={report}")], more].concat())
}

#[test]
fn merged_shards_are_the_whole_run() {
    let nested = r#"let depth = 0;
function nest(): void { if (depth++ < 150) describe("level", nest); else test("deep", () => { trace("x", 1, NaN); }); }
nest();"#;
    let project = Project::with_spec(nested)
        .file("b.spec.ts", r#"test("differs", () => { expect([1.5, Infinity]).toStrictEqual([1.5, NaN]); });"#)
        .file("c.spec.ts", "missing();");
    shard(&project, "1/2", "one.json", &[]).exits(2).says("c.spec.ts").never("b.spec.ts");
    shard(&project, "2/2", "two.json", &[]).exits(1).never("a.spec.ts");
    assert_valid_ctrf(&project, "two.json");
    let without_times = |run: &Run| {
        let mut tests = run.exits(2).counts(1, 2).tests.clone();
        tests.iter_mut().for_each(|test| test["duration"] = 0.into());
        tests
    };
    let merged = project.run(&["merge", "two.json", "one.json", "--report", "junit=all.xml"]);
    assert_eq!(without_times(&merged), without_times(&project.run(&[])));
    assert!(project.read("all.xml").contains("differs"));

    project.call(&["merge", "one.json"]).exits(1).says("no report was given for shard 2/2");
    project.call(&["merge", "one.json", "two.json", "one.json"]).exits(1).says("shard 1/2 is there twice");
    shard(&project, "2/3", "third.json", &[]);
    project.call(&["merge", "one.json", "third.json"]).exits(1).says("different numbers of shards");
    shard(&project, "2/2", "other.json", &["--disclude", "c.spec"]);
    project.call(&["merge", "one.json", "other.json"]).exits(1).says("different spec files");
    project.call(&["--report", "ctrf=whole.json"]);
    project.call(&["merge", "whole.json"]).exits(1).says("whole.json").says("not a shard's report");
    project.write("two.json", &project.read("two.json")[..200]);
    project.call(&["merge", "one.json", "two.json"]).exits(1).says("two.json cannot be merged");
    project.call(&["--shard", "3/2"]).exits(1).says("from 1 to N");
}

#[test]
fn the_seed_is_a_failing_shards_and_an_old_report_is_not_merged() {
    let project = Project::with_spec("test('a', () => {});").file("b.spec.ts", "test('b', () => { unreachable(); });");
    shard(&project, "1/2", "1.json", &["--shuffle", "--seed", "11"]).exits(0);
    shard(&project, "2/2", "2.json", &["--shuffle", "--seed", "22"]).exits(1);
    project.call(&["merge", "1.json", "2.json"]).exits(1).says("--seed 22").never("--seed 11");

    project.write("assay.config.js", "export default {\n  a: b,\n};");
    shard(&project, "1/2", "1.json", &[]).exits(1).says("assay.config.js:2");
    project.write("assay.config.js", "export default {};");
    project.call(&["merge", "1.json", "2.json"]).exits(1).says("1.json cannot be merged");
}

#[test]
fn only_the_whole_fails_for_running_nothing() {
    let project = Project::with_spec(r#"test("only one", () => {});"#);
    for (filter, exit) in [("one", 0), ("none", 1)] {
        shard(&project, "1/2", "one.json", &["--test", filter]).exits(0);
        shard(&project, "2/2", "two.json", &["--test", filter]).exits(0).says("2/2 has no specs");
        project.call(&["merge", "one.json", "two.json"]).exits(exit);
    }
    project.call(&["merge", "one.json", "two.json", "--pass-with-no-tests"]).exits(0);
    shard(&project, "1/2", "one.json", &["--disclude", "spec"]).exits(1).says("no spec files");
}

#[test]
fn coverage_is_added_up_before_it_is_judged() {
    let spec = |name| format!(r#"import {{ {name} }} from "./assembly/index"; test("t", () => {{ {name}(); }});"#);
    let functions = ["left", "right", "unused"].map(|name| format!("export function {name}(): i32 {{ return 1; }}\n"));
    let project = Project::with_spec(&spec("left"))
        .file("b.spec.ts", spec("right"))
        .file("assembly/index.ts", functions.concat());
    let reports = ["1.json", "2.json", "3.json"];
    for (number, report) in (1..).zip(reports) {
        shard(&project, &format!("{number}/3"), report, &["--coverage-threshold", "functions=70"]).exits(0);
    }
    reports.iter().for_each(|report| assert_valid_ctrf(&project, report));
    let merge = |more: &[&str]| project.call(&[&["merge"], &reports[..], more].concat());
    merge(&[]).exits(1).says("(2/3)").says("threshold of 70%");
    merge(&["--coverage-threshold", "functions=60", "--report", "lcov=merged.info"]).exits(0);
    project.call(&["--report", "lcov=whole.info"]).exits(0);
    assert_eq!(project.read("merged.info"), project.read("whole.info"));

    shard(&project, "3/3", "3.json", &[]);
    merge(&[]).exits(1).says("different settings for coverage");
}

#[test]
fn a_cache_that_is_restored_into_another_checkout_is_used() {
    let checkout = || {
        Project::with_spec(r#"import { one } from "./one"; test("one", () => { expect(one).toBe(1); });"#)
            .file("one.ts", "export const one = 1;")
            .file("assay.config.js", "export default { entries: ['*.spec.ts'] };")
    };
    let (first, second) = (checkout(), checkout());
    first.run(&["--cache-dir", "kept"]).exits(0).says("0 from the cache");
    for entry in fs::read_dir(first.root.join("kept/assay-entries")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        second.write(&format!("restored/assay-entries/{name}"), fs::read(entry.path()).unwrap());
    }
    drop(first);
    // Without Node on the path, nothing could be compiled again.
    second.env("PATH", "").run(&["--cache-dir", "restored"]).exits(0).says("1 from the cache").passed("one");
}
