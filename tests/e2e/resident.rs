//! The resident compiler saves time, and changes nothing else.
#![cfg(unix)]

use std::fs;
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::project::{Project, Run, eventually};

/// Tells which worker ran it and gives the spec the variable `NUMBER`, or with `HANG` hangs. `HOARD` takes a GiB.
const TRANSFORM: &str = r#"const atLoad = process.env.AT_LOAD ?? 0;
export default class {
  afterParse(parser) {
    console.log(`worker ${process.pid} of ${process.ppid} .`);
    if (process.env.HANG) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150_000);
    if (process.env.HOARD) globalThis.hoard = Buffer.alloc(2 ** 30, 1);
    parser.parseFile(`@global export function chosen(): i32 { return ${process.env.NUMBER ?? 1} + ${atLoad}; }`, "generated.ts", true);
  }
}"#;

/// Each test has a temporary folder of its own, where its residents do not crowd out another's.
fn project_in(temporary: &TempDir) -> Project {
    Project::with_spec(r#"test("number", () => { expect(chosen()).toBe(1); });"#)
        .file("asconfig.json", r#"{ "options": { "transform": ["./number.mjs"] } }"#)
        .file("number.mjs", TRANSFORM)
        .env("TMPDIR", temporary.path().to_str().unwrap())
        .env("ASSAY_NO_DAEMON", "")
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Processes {
    worker: Pid,
    parent: Pid,
}

impl Processes {
    fn named_in(output: &str) -> Self {
        let (_, rest) = output.split_once("worker ").unwrap_or_else(|| panic!("nothing was compiled\n{output}"));
        let mut ids = rest.split(' ').filter_map(|word| Pid::from_raw(word.parse().ok()?));
        Self { worker: ids.next().unwrap(), parent: ids.next().unwrap() }
    }

    fn of(run: &Run) -> Self {
        Self::named_in(&run.output)
    }

    fn are_gone(self) -> bool {
        [self.worker, self.parent].iter().all(|id| {
            let state = Command::new("ps").args(["-o", "state=", "-p", &id.to_string()]).output().unwrap().stdout;
            matches!(state.first(), None | Some(b'Z'))
        })
    }
}

fn compile(project: &Project) -> Processes {
    Processes::of(project.run(&["--no-cache"]).exits(0))
}

fn compile_with(project: &Project, name: &str, value: &str) -> Run {
    Run::of(project.command(&["--no-cache"]).env(name, value))
}

#[test]
fn later_runs_use_the_first_ones_worker_with_their_own_files_and_environment() {
    let temporary = tempfile::tempdir().unwrap();
    let project = project_in(&temporary);
    // The run's output is read to its end, which comes only if the resident holds none of these pipes.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#""$0" 7>&1"#, env!("CARGO_BIN_EXE_assay")]).current_dir(&project.root);
    let first = Processes::of(
        Run::of(shell.env("TMPDIR", temporary.path()).env_remove("CI").env_remove("ASSAY_NO_DAEMON")).exits(0),
    );
    project.edit("a.spec.ts", "toBe(1)", "toBe(2)");
    assert_eq!(Processes::of(project.run(&[]).failed("number", &["toBe(2)"])), first);

    let folder = fs::read_dir(temporary.path()).unwrap().next().unwrap().unwrap();
    assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);

    compile_with(&project, "NUMBER", "2").exits(0);
    project.run(&["--no-cache"]).exits(1);
    compile_with(&project, "AT_LOAD", "1").exits(0);
    let last = Processes::of(project.run(&["--no-cache"]).exits(1));
    project.call(&["stop"]).exits(0).says("Stopped");
    eventually("the residents end", || first.are_gone() && last.are_gone());

    project.run(&[]).says("1 from the cache");
    project.call(&["stop"]).exits(0).says("No resident");
}

#[test]
fn a_transform_remembers_nothing_of_an_earlier_run() {
    let temporary = tempfile::tempdir().unwrap();
    let project = project_in(&temporary).file("count.cjs", "let count = 0; exports.next = () => ++count;");
    let counting = |prelude: &str, count| prelude.to_owned() + &TRANSFORM.replace("process.env.NUMBER ?? 1", count);
    project.write("number.mjs", counting("import { next } from './count.cjs'; let own = 0;", "next() * ++own"));
    assert_eq!(compile(&project), compile(&project));

    let patching = "import { Parser } from 'assemblyscript'; const { count = () => 0 } = Parser; Parser.count = () => count() + 1;";
    let global = counting("globalThis.n = (globalThis.n ?? 0) + 1;", "n");
    for transform in [counting(patching, "Parser.count()"), global, counting("", "+import.meta.url.endsWith('.mjs')")] {
        project.write("number.mjs", transform);
        assert_ne!(compile(&project), compile(&project));
    }
    project.call(&["stop"]).exits(0);
}

#[test]
fn it_is_replaced_when_it_is_out_of_date_dead_or_deaf() {
    let temporary = tempfile::tempdir().unwrap();
    let project = project_in(&temporary);
    let mut seen = vec![compile(&project)];
    project.edit("number.mjs", "console.log(`", "console.log(`edited ");
    seen.push(Processes::of(project.run(&[]).says("edited worker")));
    kill_process(seen[1].worker, Signal::KILL).unwrap();
    // This run may meet the resident before it has noticed, and then leaves none behind.
    compile(&project);
    seen.push(compile(&project));
    kill_process(seen[2].parent, Signal::STOP).unwrap();
    seen.push(compile(&project));
    kill_process(seen[2].parent, Signal::CONT).unwrap();
    let last = Processes::of(compile_with(&project, "NODE_OPTIONS", "--stack-trace-limit=5").exits(0));
    eventually("the replaced residents end", || seen.iter().all(|old| old.are_gone()));

    assert!(!last.are_gone());
    fs::remove_dir_all(&project.root).unwrap();
    eventually("it ends with its project", || last.are_gone());
}

#[test]
fn it_is_replaced_when_a_shim_starts_another_node() {
    let temporary = tempfile::tempdir().unwrap();
    let project = project_in(&temporary).file("shims/node", "#!/bin/sh\nread node < .node-path\nexec \"$node\" \"$@\"");
    let (shim, path) = (project.root.join("shims/node"), std::env::var("PATH").unwrap());
    fs::set_permissions(&shim, fs::Permissions::from_mode(0o755)).unwrap();
    let installed = Run::of(Command::new("node").args(["-p", "process.execPath"])).stdout;
    let path = format!("{}:{path}", shim.parent().unwrap().display());
    let project = project.file(".node-path", &installed).env("PATH", &path);
    let first = compile(&project);
    assert_eq!(compile(&project), first);

    // A second Node, as far as `process.execPath` tells: a copy could not find the libraries of every installation.
    let other = format!("#!/bin/sh\n[ \"$1\" = -p ] && exec echo \"$0\"\nexec '{}' \"$@\"", installed.trim_end());
    project.write("other-node", other);
    fs::set_permissions(project.root.join("other-node"), fs::Permissions::from_mode(0o755)).unwrap();
    project.write(".node-path", format!("{}\n", project.root.join("other-node").display()));
    assert_ne!(compile(&project), first);
    project.call(&["stop"]).exits(0).says("Stopped");
    eventually("the first resident ends", || first.are_gone());
}

#[test]
fn a_run_that_ends_in_a_build_takes_the_resident_with_it_and_holds_up_no_other() {
    let temporary = tempfile::tempdir().unwrap();
    let project = project_in(&temporary);
    for signal in [Signal::INT, Signal::KILL] {
        let mut stuck =
            project.command(&[]).env("HANG", "1").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let bytes = std::io::BufReader::new(stuck.stderr.as_mut().unwrap()).bytes().map(Result::unwrap);
        let busy = Processes::named_in(&String::from_utf8(bytes.take_while(|byte| *byte != b'.').collect()).unwrap());
        assert_ne!(compile(&project), busy);
        kill_process(Pid::from_child(&stuck), signal).unwrap();
        stuck.wait().unwrap();
        eventually("the stuck worker ends", || busy.are_gone());
    }
}

#[test]
fn none_is_left_in_ci_or_when_asked() {
    let temporary = tempfile::tempdir().unwrap();
    let project = project_in(&temporary);
    assert!(Processes::of(compile_with(&project, "CI", "true").exits(0)).are_gone());
    assert!(Processes::of(project.run(&["--no-daemon"]).exits(0)).are_gone());
}

#[test]
fn one_that_has_grown_too_large_is_not_kept() {
    let temporary = tempfile::tempdir().unwrap();
    let project = project_in(&temporary);
    let grown = Processes::of(compile_with(&project, "HOARD", "1").exits(0));
    eventually("it ends", || grown.are_gone());
}

#[test]
fn only_the_latest_projects_keep_one() {
    let temporary = tempfile::tempdir().unwrap();
    let projects = [(); 5].map(|()| project_in(&temporary));
    let [oldest, others @ ..] = projects.each_ref().map(compile);
    eventually("the oldest resident ends", || oldest.are_gone());
    assert!(!others.iter().any(|other| other.are_gone()));
}
