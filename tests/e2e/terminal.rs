//! What assay prints on its own console.

use std::process::Stdio;

use crate::project::{Project, Run};

const SPEC: &str = r#"
it("outside any group", () => { expect(40 + 1).toBe(42); });
describe("shop", () => {
  it("talks", () => { console.log("in " + "stock\u001b[2J"); });
  it("is empty", () => { expect(1).not.toBeTruthy(); });
  it("has line ends", () => { expect("a\r\n").toBe("a\n"); });
  it("has a sign", () => { expect(-0.0).toBe(1.0); });
});
describe("store", () => {
  beforeAll(() => { throw new Error("no " + "disk"); });
  it("reads", () => {});
});
"#;

#[test]
fn failures_output_and_stopped_tests_are_all_named() {
    let project = Project::with_spec(SPEC);
    let run = project.call(&[]);
    run.exits(1).says("✗ a.spec.ts > outside any group").says("a.spec.ts:2:").says("actual: 41");
    run.says("shop > talks\n  │ in stock\\u001b[2J").never("\u{1b}");
    run.says("expected: Not Truthy").says(r#"actual: "a\r\n""#).says("actual: -0.0");
    run.says("beforeAll hook: abort: no disk").says("store > reads (not run)").says("(0 from the cache)");
    project.call(&["--verbose"]).says("✗ shop\n    ✓ talks").says("(1 from the cache)");
}

#[test]
fn piped_output_has_colour_only_on_request() {
    let project = Project::with_spec(r#"it("works", () => {});"#);
    let mut command = project.command(&[]);
    Run::of(command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE")).exits(0).never("\u{1b}");
    Run::of(command.env("CLICOLOR_FORCE", "1")).says("\u{1b}[32m");
    Run::of(command.env("NO_COLOR", "1")).never("\u{1b}");
}

#[test]
fn a_closed_pipe_leaves_the_verdict_alone() {
    for (body, code) in [("", 0), ("unreachable();", 1)] {
        let project = Project::with_spec(&format!(r#"it("a", () => {{ {body} }});"#));
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(project.command(&[]).stdout(Stdio::from(writer))).exits(code).never("error");
    }
}
