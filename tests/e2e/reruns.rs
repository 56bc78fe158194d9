//! `--failed`, `--bail`, and the order in which files start.

use crate::project::Project;

const PASSES: &str = r#"test("other", () => { expect(1).toBe(1); });"#;

#[test]
fn failed_reruns_the_failures_until_each_has_passed() {
    let project = Project::with_spec(
        r#"describe("good", () => { test("same", () => {}); });
describe("bad", () => { test("same", () => { expect(1).toBe(2); }); test("fine", () => {}); });"#,
    )
    .file("b.spec.ts", PASSES)
    .file("c.spec.ts", r#"beforeAll(() => { assert(false); }); test("x", () => {}); test("y", () => {});"#);
    project.run(&["--failed"]).exits(1).says("No failures are recorded").passed("other");
    project.run(&["--failed"]).exits(1).counts(0, 2).never("b.spec.ts").never("No failures");

    // Neither a run of other files nor one of other tests clears a failure.
    project.run(&["b.spec.ts"]).exits(0);
    project.run(&["a.spec.ts", "--test", "fine"]).exits(0);
    project.edit("c.spec.ts", "false", "true");
    project.run(&["--failed"]).exits(1).counts(2, 1).passed("y").skipped("fine");
    project.edit("a.spec.ts", "toBe(2)", "toBe(1)");
    project.run(&["--failed"]).exits(0).counts(1, 0);
    project.run(&["--failed"]).exits(0).says("No failures are recorded").counts(6, 0);
}

#[test]
fn failed_repeats_the_seed_and_the_order() {
    let property = "import { Gen, property } from 'assay'; property('b', (g: Gen) => { unreachable(); });";
    let project = Project::with_spec("test('a', () => { unreachable(); });").file("b.spec.ts", property);
    project.run(&["a.spec.ts", "--shuffle", "--seed", "12345"]).exits(1);
    project.run(&["b.spec.ts", "--seed", "678"]).exits(1);
    for _ in 0..2 {
        project.run(&["--failed"]).says("--shuffle --seed 12345").failed("b", &["--seed 678"]);
    }
    project.run(&["--failed", "--seed", "9"]).failed("b", &["--seed 9"]);
}

#[test]
fn failed_does_not_pass_what_still_fails() {
    let project = Project::with_spec(
        r#"let count = 0;
test("spoils", () => { count++; });
test("suffers", () => { expect(count).toBe(0); });"#,
    )
    .file("b.spec.ts", r#"test("plain", () => { assert(false); });"#);
    project.run(&[]).counts(1, 2);
    project.run(&["--failed"]).exits(1).failed("suffers", &[]);
    project.edit("a.spec.ts", "suffers", "renamed");
    project.run(&["--failed"]).exits(1).failed("renamed", &[]);
    std::fs::rename(project.root.join("a.spec.ts"), project.root.join("moved.spec.ts")).unwrap();
    project.edit("b.spec.ts", "false", "true");
    project.run(&["--failed"]).exits(1).passed("plain").failed("renamed", &[]);
}

#[test]
fn bail_stops_at_the_first_failure_and_leaves_the_rest_to_failed() {
    let project = Project::with_spec(
        r#"afterAll(() => { log("cleaned up"); });
test("first", () => {});
test("second", () => { assert(false); });
test("third", () => { assert(false); });"#,
    )
    .file(
        "b.spec.ts",
        r#"import { test } from "node:test";
test("fresh", (): void => { assert(false); });
test("later", (): void => { assert(false); });"#,
    );
    let run = project.run(&["--bail", "--jobs", "1"]);
    run.exits(1).counts(1, 1).says("cleaned up").says("b.spec.ts · not run").says("1 failed, 1 not run");
    assert_eq!(run.test("third")["rawStatus"], "not run");
    assert_eq!(run.skipped("all tests").test("all tests")["filePath"], "b.spec.ts");
    project.run(&["--failed"]).counts(1, 4);

    let run = project.run(&["b.spec.ts", "--bail", "--jobs", "1"]);
    assert_eq!(run.exits(1).counts(0, 1).test("later")["rawStatus"], "not run");
}

#[test]
fn the_longest_file_starts_first_and_is_reported_in_its_place() {
    let spec = |wait| {
        format!(
            r#"test("waits {wait}", () => {{
  const start = Date.now();
  console.log(start.toString());
  while (Date.now() < start + {wait}) {{}}
}});"#
        )
    };
    let project = Project::with_spec(&spec(2)).file("b.spec.ts", spec(1500));
    let starts = || {
        let run = project.run(&["--jobs", "1"]);
        assert_eq!(run.exits(0).tests[0]["name"], "waits 2");
        [0, 1].map(|index| run.tests[index]["stdout"][0].as_str().unwrap().parse::<u64>().unwrap())
    };
    let ([a, b], [a_again, b_again]) = (starts(), starts());
    assert!(a < b && b_again < a_again);
}
