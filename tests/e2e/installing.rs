//! The npm package's launcher, and what else depends on how assay was installed.

use std::process::Command;

use crate::project::{Project, Run, repository};

const BINARY: &str = env!("CARGO_BIN_EXE_assay");

/// The launcher in `node_modules`, without the package that holds its binary.
fn with_launcher(project: Project) -> Project {
    for file in ["launch.cjs", "bin/assay.cjs", "bin/asp.cjs"] {
        let contents = std::fs::read(repository().join("npm/as-assay").join(file)).unwrap();
        project.write(&format!("node_modules/as-assay/{file}"), contents);
    }
    project.file("node_modules/as-assay/package.json", "{}")
}

fn launch(project: &Project, name: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(format!("node_modules/as-assay/bin/{name}.cjs")).current_dir(&project.root);
    command.env("ASSAY_NO_DAEMON", "1").env_remove("ASSAY_BINARY").env_remove("ASSAY_WAZERO");
    command
}

fn platform() -> String {
    Run::of(Command::new("node").args(["-p", "process.platform + '-' + process.arch"])).stdout.trim().to_owned()
}

#[test]
fn the_launcher_passes_on_arguments_and_the_exit_code() {
    let project = with_launcher(Project::new().file("a b.spec.ts", "nonsense("));
    Run::of(launch(&project, "assay").arg("a b.spec.ts").env("ASSAY_BINARY", BINARY)).exits(2).says("did not compile");
    Run::of(launch(&project, "asp").arg("--help").env("ASSAY_BINARY", BINARY)).exits(0).says("--no-logo");
}

#[test]
fn the_launcher_explains_a_missing_binary() {
    let (project, name) = (with_launcher(Project::bare()), format!("as-assay-{}", platform()));
    Run::of(&mut launch(&project, "assay")).exits(3).says("has no binary for").says("ASSAY_BINARY");
    project
        .write("node_modules/as-assay/package.json", format!(r#"{{ "optionalDependencies": {{ "{name}": "1" }} }}"#));
    Run::of(&mut launch(&project, "assay")).exits(3).says(&name).says("optional dependency").never("    at ");
    Run::of(launch(&project, "assay").env("ASSAY_BINARY", "absent")).exits(3).says("absent cannot be started");
}

#[cfg(unix)]
#[test]
fn the_launcher_passes_signals_both_ways() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let project = with_launcher(Project::bare());
    let shell = |script| launch(&project, "assay").args(["-c", script]).env("ASSAY_BINARY", "/bin/sh").spawn().unwrap();
    assert_eq!(shell("kill -TERM $$").wait().unwrap().signal(), Some(libc::SIGTERM));

    let mut launcher = shell("trap 'exit 7' TERM; touch ready; for _ in $(seq 600); do sleep 0.1; done");
    crate::project::eventually("the program is ready", || project.has("ready"));
    kill_process(Pid::from_child(&launcher), Signal::TERM).unwrap();
    assert_eq!(launcher.wait().unwrap().code(), Some(7));
}

#[test]
fn plug_and_play_gets_its_own_advice() {
    let project = Project::bare().file("a.spec.ts", "").file(".pnp.cjs", "");
    project.call(&[]).says("Plug'n'Play").says("nodeLinker").never("npm install");
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Project::bare()
            .call(&["completions", shell])
            .exits(0)
            .says("update-snapshots")
            .says("asp")
            .never("assay,resident");
    }
}
