//! Report files, annotations and as-pect's console.

use std::process::{Command, Stdio};

use quick_xml::events::Event;
use serde_json::{Value, json};

use crate::project::{Project, Run, repository};

const SPEC: &str = r#"
class Link { next: Link | null = null; }
it("outside", () => { expect(20 + 1).toBe(22); });
describe("outer", () => {
  todo("later");
  describe("<b> & ]]>", () => {
    it("=1+1 # \u0001", () => { expect("a\u0001").toBe("b\u001b[31m"); });
    it("", () => {});
  });
  it("logs", () => {
    const link = new Link();
    link.next = link;
    log(link);
    console.log("::error::" + "forged");
  });
  it("is not truthy", () => { expect(1).not.toBeTruthy("my " + "words"); });
});
describe("store", () => {
  beforeAll(() => { throw new Error("no " + "database"); });
  it("reads", () => {});
});
"#;

const CAUSES: [&str; 3] = ["outside", "my words", "no database"];

fn project() -> Project {
    Project::with_spec(SPEC).file("broken.spec.ts", "missingName();").file("empty.spec.ts", "")
}

fn assert_well_formed(xml: &str) {
    assert!(!xml.contains(|character| character < ' ' && character != '\n'), "{xml}");
    let mut reader = quick_xml::Reader::from_str(xml);
    while reader.read_event().unwrap() != Event::Eof {}
}

pub fn assert_valid_ctrf(project: &Project, path: &str) {
    let script = "require('ctrf').validateStrict(JSON.parse(fs.readFileSync(process.argv[1])))";
    Run::of(Command::new("node").args(["-e", script]).arg(project.root.join(path)).current_dir(repository())).exits(0);
}

#[test]
fn every_cause_of_failure_is_in_every_report_of_the_run() {
    let project = project();
    let formats = ["ctrf", "junit", "json", "csv", "tap"];
    let flags = formats.map(|format| format!("--report={format}=out/{format}"));
    let run = project.run(&flags.each_ref().map(String::as_str));
    run.exits(2)
        .counts(2, 5)
        .skipped("reads")
        .has_status("later", "pending")
        .failed("beforeAll hook", &["no database"]);
    for report in formats.map(|format| project.read(&format!("out/{format}"))) {
        assert!(CAUSES.iter().chain(&["missingName"]).all(|cause| report.contains(cause)), "{report}");
        assert!(!report.contains('\u{1b}'), "{report}");
    }
    assert_eq!(run.test("outside")["line"], 3);
    assert_eq!(run.test("=1+1 # \u{1}")["suite"], json!(["outer", "<b> & ]]>"]));
    assert_eq!(run.test("logs")["stdout"][1], "::error::forged");
    assert_valid_ctrf(&project, "out/ctrf");
    assert_well_formed(&project.read("out/junit"));
    assert!(project.read("out/csv").contains(",'=1+1"));
    assert!(project.read("out/tap").contains("> =1+1 \\# \\u0001\n"));
}

#[test]
fn a_run_in_which_nothing_ran_does_not_look_clean() {
    let project = Project::new();
    project
        .run(&["--report=junit=junit.xml", "--report=ctrf=ctrf.json"])
        .exits(1)
        .failed("test run", &["no spec files"]);
    assert!(project.read("junit.xml").contains(r#"errors="1""#));
    assert_valid_ctrf(&project, "ctrf.json");
}

#[test]
fn a_report_that_cannot_be_written_fails_the_run() {
    let project = Project::with_spec(r#"it("passes", () => {});"#);
    project.call(&["--report=json=a.spec.ts/report"]).exits(1).says("cannot write the report");
    project.call(&["--report=yaml=report"]).exits(1).says("the formats are ctrf, junit");
}

#[test]
fn as_pect_files_lie_beside_each_spec_that_has_results() {
    let project = project();
    project.call(&["asp", "--json", "--csv", "--junit", "--ctrf"]).exits(1).says("missingName").never("Pass: ");
    for extension in ["json", "csv", "xml", "ctrf.json"] {
        let report = project.read(&format!("a.spec.{extension}"));
        assert!(CAUSES.iter().all(|cause| report.contains(cause)) && !report.contains('\u{1b}'), "{report}");
        assert!(project.read(&format!("broken.spec.{extension}")).contains("missingName"));
        assert!(!project.has(&format!("empty.spec.{extension}")));
    }
    let rows: Vec<Value> = serde_json::from_str(&project.read("a.spec.json")).unwrap();
    let names: Vec<_> = rows.iter().map(|row| row["name"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        ["outside", "logs", "is not truthy", "TODO: later", "=1+1 # \u{1}", "", "beforeAll hook", "reads"]
    );
    assert_eq!((&rows[2]["message"], &rows[2]["expected"]), (&json!("my words"), &json!("Not Truthy")));
    assert!(project.read("a.spec.csv").contains("\nouter,later,TODO,,,,,,\n<b> & ]]>,'=1+1"));
    assert!(project.read("a.spec.ctrf.json").contains("[Circular Reference]"));
    let xml = project.read("a.spec.xml");
    assert!(xml.contains(r#"<testsuite name="a.spec.ts" tests="8" failures="4" errors="0" skipped="2""#), "{xml}");
    assert_well_formed(&xml);
}

#[test]
fn as_pect_console_keeps_its_labels_and_says_where_and_why() {
    let project = Project::with_spec(SPEC);
    let closing = "  [Summary]
    [Tests]: 2 / 6
   [Groups]: 3 / 4
[Snapshots]: 0 / 0, Added 0, Changed 0, Removed 0
   [Result]: ❌ Fail
";
    let summary = Run::of(project.command(&["asp"]).env_remove("NO_COLOR"));
    summary.says("❌ a.spec.ts Pass: 2 / 6 Todo: 1 Time: ").says("  Failed: store\n").says("reads - not run");
    summary.says("❌ outside - toBe failed\n      [Actual]  : 21\n      [Expected]: 22\n");
    let verbose = project.call(&["asp", "--verbose"]);
    verbose.says("[Describe]: outer\n").says(" [Success]: ✔ logs\n").says("    [Todo]: later\n");
    for run in [summary, verbose] {
        run.exits(1).says(closing).says("a.spec.ts:3:").says("no database").never("\u{1b}").never("Not Not");
    }
}

#[test]
fn as_pect_console_and_files_count_and_show_snapshots() {
    let project = Project::with_spec(r#"it("stores", () => { expect(1).toMatchSnapshot("sum"); });"#);
    project.call(&["asp"]).exits(0).says("[Snapshots]: 1 / 1, Added 1, Changed 0, Removed 0");
    project.edit("a.spec.ts", "expect(1)", "expect(2)");
    let changed = project.call(&["asp", "--summary", "--junit"]);
    changed.exits(1).says("[Snapshot]: stores[0]!~sum[0]\n- 1\n+ 2\n").says("0 / 1, Added 0, Changed 1, Removed 0");
    let xml = project.read("a.spec.xml");
    assert!(xml.contains(r#"failures="1""#) && xml.contains("<system-out>Snapshot: stores[0]!~sum[0]"), "{xml}");
    project.call(&["asp", "-u"]).exits(0).says("[Snapshots]: 1 / 1, Added 1, Changed 0, Removed 0");
}

#[test]
fn asp_prints_as_pects_version_line() {
    Project::bare().call(&["asp", "-v"]).exits(0).says("⚡AS-pect⚡ Test suite runner [9.0.0]").never("[Summary]");
}

#[test]
fn a_closed_pipe_changes_no_verdict() {
    let project = Project::with_spec(r#"it("passes", () => { log(1); });"#).env("GITHUB_ACTIONS", "true");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Run::of(project.command(&["asp", "--verbose"]).stdout(Stdio::from(writer))).exits(0);
}

#[test]
fn github_gets_annotations_and_takes_no_test_output_for_a_command() {
    let project = Project::with_spec(SPEC);
    let workspace = project.root.parent().unwrap().display().to_string();
    let run = project.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", &workspace).call(&["asp"]);
    let (before, rest) = run.exits(1).stdout.split_once("::stop-commands::").unwrap();
    let (word, rest) = rest.split_once('\n').unwrap();
    let (paused, after) = rest.split_once(&format!("::{word}::\n")).unwrap();
    assert!(!before.contains("::") && paused.contains("::error::forged"), "{}", run.output);
    assert!(after.starts_with("::error file=project/a.spec.ts,line=3,col="), "{after}");
    assert_eq!(after.lines().map(|line| line.starts_with("::error file=")).collect::<Vec<_>>(), [true; 4]);
}
