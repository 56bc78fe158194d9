//! Full disks, closed pipes and other runs at the same time.

use std::process::{Command, Stdio};

use crate::project::{Project, Run};

const SPEC: &str = r#"test("stores", () => { expect("old".repeat(2000)).toMatchSnapshot(); });"#;
const STORED: &str = "__snapshots__/a.spec.snap";

/// Runs so that no file can grow past one block.
fn without_room(project: &Project, arguments: &[&str]) -> Run {
    let assay = project.command(arguments);
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$@""#, "sh"]).arg(assay.get_program()).args(arguments);
    shell.envs(assay.get_envs().filter_map(|(name, value)| Some((name, value?))));
    Run::of(shell.current_dir(&project.root))
}

#[test]
fn a_full_disk_loses_no_snapshot_or_report() {
    let project = Project::with_spec(SPEC).file("report.json", "the last report");
    project.call(&[]).exits(0);
    let stored = project.read(STORED);
    project.edit("a.spec.ts", "old", "new");
    let run = without_room(&project, &["--update-snapshots", "--report", "ctrf=report.json"]);
    run.exits(1).says(&format!("cannot write {STORED}")).says("cannot write the report");
    assert_eq!((project.read(STORED), project.read("report.json")), (stored, "the last report".to_owned()));
    project.call(&["--update-snapshots"]).exits(0).says("0 from the cache");
}

#[test]
fn eight_runs_at_once_agree_and_a_closed_pipe_keeps_the_verdict() {
    let project = Project::with_spec(SPEC);
    let into_closed_pipe = || {
        let (_, writer) = std::io::pipe().unwrap();
        project.command(&[]).stdout(writer).stderr(Stdio::null()).spawn().unwrap()
    };
    for mut run in [(); 8].map(|()| into_closed_pipe()) {
        assert_eq!(run.wait().unwrap().code(), Some(0));
    }
    project.call(&[]).exits(0).says("1 matched");
    project.edit(STORED, "old", "new");
    assert_eq!(into_closed_pipe().wait().unwrap().code(), Some(1));
}
