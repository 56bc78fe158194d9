//! The examples in the guide to writing tests, and the example project, do what they say.

use std::fs;

use crate::project::{Project, Run, repository};

/// A `ts` block is a spec, unless a comment on its first line names a file. It must pass, unless a `console` block
/// follows it, which holds commands with some of what each prints.
#[test]
fn every_example_of_the_guide_runs() {
    let guide = fs::read_to_string(repository().join("docs/writing-tests.md")).unwrap().replace("\r\n", "\n");
    let blocks: Vec<_> = guide.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
    let project = Project::new();
    let mut passing = Vec::new();
    for (index, (_, code)) in blocks.iter().enumerate().filter(|(_, (language, _))| *language == "ts") {
        let named = code.lines().next().and_then(|line| line.strip_prefix("// "));
        let file = named.map_or_else(|| format!("{index}.spec.ts"), str::to_owned);
        project.write(&file, code);
        match blocks.get(index + 1) {
            Some(("console", session)) => check_session(&project, &file, session),
            _ => passing.extend(named.is_none().then_some(file)),
        }
    }
    let run = project.run(&passing.iter().map(String::as_str).collect::<Vec<_>>());
    run.exits(0).never("warning").says(&format!("Files  {} passed", passing.len()));
}

fn check_session(project: &Project, file: &str, session: &str) {
    for command in session.split("$ assay").skip(1) {
        let (flags, printed) = command.split_once('\n').unwrap();
        let run = project.run(&flags.split_whitespace().chain([file]).collect::<Vec<_>>());
        printed.lines().for_each(|line| _ = run.says(line));
    }
}

#[test]
fn the_example_project_passes() {
    let mut command = Project::bare().env("CI", "true").command(&["--no-cache"]);
    Run::of(command.current_dir(repository().join("example"))).exits(0).says("15 passed").never("warning");
}
