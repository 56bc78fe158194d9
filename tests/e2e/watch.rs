//! `assay watch`, driven through pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::project::Project;

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(project: &Project, arguments: &[&str]) -> Self {
        let mut command = project.command(&[&["watch"], arguments].concat());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// Everything up to the next line that holds `words`.
    #[track_caller]
    fn read_to(&self, words: &str) -> String {
        let mut output = String::new();
        while !output.contains(words) {
            let line = self.lines.recv_timeout(Duration::from_secs(120));
            output += &line.unwrap_or_else(|_| panic!("{words:?} did not come after\n{output}"));
            output += "\n";
        }
        output
    }

    /// Checks that the next run is of just these files, with these verdicts, and returns its output.
    #[track_caller]
    fn runs(&self, verdicts: &[&str]) -> String {
        let output = self.read_to("Watching for changes");
        let headings = output.lines().filter(|line| ["PASS", "FAIL", "SKIP"].iter().any(|it| line.starts_with(it)));
        let seen: Vec<_> = headings.map(|line| line.split(".spec.ts").next().unwrap()).collect();
        assert_eq!(seen, verdicts, "{output}");
        output
    }

    fn press(&mut self, keys: &str) -> &Self {
        self.child.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Saves as many editors do. It also keeps a watcher from seeing half a file, however slow the machine is.
fn save(project: &Project, path: &str, contents: &str) {
    project.write(&format!("{path}~"), contents);
    fs::rename(project.root.join(format!("{path}~")), project.root.join(path)).unwrap();
}

const USES_ONE: &str = r#"import { one } from "./lib/one"; test("one", () => { expect(one).toBe(1); });"#;
const ALONE: &str = r#"test("alone", () => { expect(2).toBe(2); });"#;

#[test]
fn it_reruns_just_what_a_change_affects() {
    let project = Project::with_spec(USES_ONE).file("b.spec.ts", ALONE).file("lib/one.ts", "export const one = 1;");
    let mut watch = Watch::start(&project, &["--no-cache", "--report", "ctrf=report.json"]);
    watch.runs(&["PASS a", "PASS b"]);
    project.write("notes.txt", "nothing reads this");
    save(&project, "b.spec.ts", ALONE);
    save(&project, "lib/one.ts", "export const one = 3;");
    assert!(watch.runs(&["FAIL a"]).contains("lib/one.ts changed"));
    save(&project, "new/deep/c.spec.ts", ALONE);
    assert!(watch.runs(&["PASS new/deep/c"]).contains("1 other file has not passed"));

    save(&project, "lib/one.ts", "export const one = ;");
    assert!(watch.runs(&["FAIL a"]).contains("did not compile"));
    fs::remove_dir_all(project.root.join("lib")).unwrap();
    assert!(watch.runs(&["FAIL a"]).contains("not found"));
    save(&project, "lib/one.ts", "export const one = 1;");
    watch.runs(&["PASS a"]);
    save(&project, "lib/one.ts", "export const one = 4;");
    watch.runs(&["FAIL a"]);

    fs::remove_file(project.root.join("a.spec.ts")).unwrap();
    assert!(!watch.press("a").runs(&["PASS b", "PASS new/deep/c"]).contains("other file"));
    watch.press("q");
    assert!(watch.child.wait().unwrap().success());
}

#[test]
fn it_follows_the_config_and_evaluates_it_only_when_that_changes() {
    let config = r#"import { appendFileSync } from "node:fs";
import entries from "./entries.js";
appendFileSync("evaluations", "x");
export default { entries, include: ["*.include.ts"] };"#;
    let project = Project::with_spec(ALONE).file("b.spec.ts", ALONE).file("assay.config.js", config);
    project.write("entries.js", "export default ['a.spec.ts'];");
    let watch = Watch::start(&project, &[]);
    watch.runs(&["PASS a"]);
    save(&project, "a.spec.ts", USES_ONE);
    watch.runs(&["FAIL a"]);
    assert_eq!(project.read("evaluations"), "x");

    save(&project, "entries.js", "export default [");
    assert!(watch.runs(&[]).contains("assay.config.js cannot be loaded"));
    save(&project, "entries.js", "export default ['b.spec.ts'];");
    watch.runs(&["PASS b"]);
    save(&project, "new.include.ts", "assert(false);");
    watch.runs(&["FAIL b"]);
}

#[test]
fn its_keys_choose_tests_and_update_snapshots() {
    let spec = |number| format!(r#"{ALONE} test("stored", () => {{ expect({number}).toMatchSnapshot(); }});"#);
    let project = Project::with_spec(&spec(111)).file("b.spec.ts", ALONE);
    let mut watch = Watch::start(&project, &[]);
    assert!(watch.runs(&["PASS a", "PASS b"]).contains("1 added"));
    save(&project, "a.spec.ts", &spec(222));
    watch.runs(&["FAIL a"]);
    assert!(watch.press("f").runs(&["FAIL a"]).contains("1 failed, 1 skipped"));
    assert!(watch.press("u").runs(&["PASS a"]).contains("1 updated"));
    watch.press("f").read_to("Nothing has failed");

    let stored = "__snapshots__/a.spec.snap";
    save(&project, stored, &project.read(stored).replace("222", "333"));
    watch.runs(&["FAIL a"]);
    assert!(watch.press("talo.e\n").runs(&["PASS a", "PASS b"]).contains("with a filter"));
    assert!(watch.press("t(\n").runs(&[]).contains("not a regular expression"));
    watch.press("t\n").runs(&["FAIL a", "PASS b"]);
}

#[test]
fn a_fixture_reruns_the_specs_that_may_read_it() {
    let spec = r#"import { test } from "node:test";
import { fixture, is } from "uvu/assert";
test("reads", (): void => { is(fixture("word.txt"), "yes"); });"#;
    let project = Project::with_spec(spec).file("b.spec.ts", ALONE);
    let watch = Watch::start(&project, &[]);
    watch.runs(&["FAIL a", "PASS b"]);
    project.write("elsewhere/word.txt", "yes");
    fs::rename(project.root.join("elsewhere"), project.root.join("__fixtures__")).unwrap();
    watch.runs(&["PASS a"]);
    project.write("word.txt", "no");
    fs::rename(project.root.join("word.txt"), project.root.join("__fixtures__/word.txt")).unwrap();
    watch.runs(&["FAIL a"]);
}

#[test]
fn a_save_during_a_run_is_not_lost() {
    let spins = r#"import { one } from "./lib/one"; test("spins", () => { while (one != 1) {} });"#;
    let project = Project::with_spec(ALONE).file("b.spec.ts", spins).file("lib/one.ts", "export const one = 2;");
    let watch = Watch::start(&project, &["--timeout", "1500"]);
    watch.read_to("PASS a");
    save(&project, "a.spec.ts", "test('alone', () => { assert(false); });");
    watch.runs(&["FAIL b"]);
    watch.runs(&["FAIL a"]);
}

#[test]
fn edited_transforms_and_imports_take_effect() {
    let transform = |number: &str| {
        let source = format!("@global export function made(): i32 {{ return {number}; }}");
        format!(r#"export default class {{ afterParse(parser) {{ parser.parseFile("{source}", "made.ts", true); }} }}"#)
    };
    let config = |number| format!("export default {{ imports: {{ host: {{ given: () => {number} }} }} }};");
    let spec = r#"@external("host", "given") declare function given(): i32;
test("agree", () => { expect(made()).toBe(given()); });"#;
    let project = Project::with_spec(spec)
        .file("asconfig.json", r#"{ "options": { "transform": ["./make.mjs"] } }"#)
        .file("make.mjs", "export default {")
        .file("assay.config.js", config(1));
    let watch = Watch::start(&project, &[]);
    watch.runs(&["FAIL a"]);
    save(&project, "make.mjs", &transform("1"));
    watch.runs(&["PASS a"]);
    save(&project, "make.mjs", &transform("2"));
    watch.runs(&["FAIL a"]);
    save(&project, "assay.config.js", &config(2));
    assert!(watch.runs(&["PASS a"]).contains("on js"));
}
