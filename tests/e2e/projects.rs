//! Finding specs, reading configs, and the compiler's options.

use crate::project::Project;

const PASSING: &str = "test('fine', () => { expect(1).toBe(1); });";

#[track_caller]
fn assert_lists(project: &Project, arguments: &[&str], expected: &[&str]) {
    let run = project.call(&[&["list"], arguments].concat());
    assert_eq!(run.exits(0).stdout.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn specs_are_found_without_a_config_and_arguments_narrow_the_run() {
    let project = Project::bare().file(".gitignore", "build/\n");
    for path in ["b/[id].spec.ts", "b/i.spec.ts", "a.test.ts", "b/helper.ts", "build/x.spec.ts", ".x/x.spec.ts"] {
        project.write(path, "");
    }
    project.write("node_modules/x/x.spec.ts", "");
    assert_lists(&project, &[], &["a.test.ts", "b/[id].spec.ts", "b/i.spec.ts"]);
    assert_lists(&project, &["b"], &["b/[id].spec.ts", "b/i.spec.ts"]);
    assert_lists(&project, &["./b/[id].spec.ts", "b/../b/[id].spec.ts"], &["b/[id].spec.ts"]);
    assert_lists(&project, &["b/*", "-d", "id"], &["b/i.spec.ts"]);
    project.call(&["list", "a.test.ts", "gone.ts"]).exits(1).says("gone.ts: no such file");
}

#[test]
fn a_config_is_a_real_module_that_sees_each_runs_environment() {
    let config = "import { folder } from './folder.js';
        export default { entries: [`${process.env.FOLDER ?? folder}/*.ts`, 'a/*.ts'], disclude: [/draft/i] };";
    let project = Project::bare().file("assay.config.mjs", config).file("folder.js", "export const folder = 'b';");
    for path in ["a/one.ts", "a/Draft.ts", "b/two.ts", "c/three.ts"] {
        project.write(path, "");
    }
    assert_lists(&project, &[], &["b/two.ts", "a/one.ts"]);
    assert_lists(&project, &["a/one.ts"], &["a/one.ts"]);
    assert_lists(&project.env("FOLDER", "c"), &[], &["c/three.ts", "a/one.ts"]);
}

#[test]
fn a_config_may_hold_whatever_as_pect_lets_pass() {
    let config = "const mock = {}; mock.self = mock;
        export default { entries: ['@(a|b)/?(*.)+(spec|test).ts'], mock, coverage: false, include: null, reporter: '' };";
    let project = Project::bare().file("as-pect.config.js", config);
    for path in ["a/one.spec.ts", "a/latest.ts", "b/test.ts", "c/two.spec.ts"] {
        project.write(path, "");
    }
    assert_lists(&project, &[], &["a/one.spec.ts", "b/test.ts"]);
    assert_lists(&project, &["!(a)/*.ts"], &["b/test.ts", "c/two.spec.ts"]);
}

#[test]
fn a_file_in_another_encoding_is_named() {
    for (path, text) in [("a.spec.ts", PASSING), ("asconfig.json", "{}"), ("assay.config.js", "export default {};")] {
        let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let run = Project::with_spec(PASSING).file(path, utf16).run(&[]);
        assert_ne!(run.says(&format!("{path} is UTF-16. Save it as UTF-8")).code, Some(0));
    }
    let latin = [PASSING.as_bytes(), b" // caf\xe9"].concat();
    Project::new().file("a.spec.ts", latin).run(&[]).exits(0).says("a.spec.ts is not UTF-8");
}

#[test]
fn as_pects_generated_files_work_without_as_pect() {
    let project = Project::with_compiler("assemblyscript-0.27")
        .file("asconfig.json", r#"{ "options": { "use": ["TWO=2"] }, "targets": { "debug": { "use": ["TWO=3"] } } }"#)
        .file(
            "as-pect.asconfig.json",
            r#"{ "targets": { "noCoverage": { "transform": ["@as-pect/transform"] } },
                 "options": { "outFile": "output.wasm", "textFile": "output.wat", "bindings": "raw" },
                 "extends": "./asconfig.json", "entries": ["./node_modules/@as-pect/assembly/assembly/index.ts"] }"#,
        )
        .file(
            "as-pect.config.js",
            "export default { entries: ['checks/*.ts'], include: ['setup/*.ts'],
               instantiate: (memory, link, start, binary) => start(binary, link({ env: { memory } })) };",
        )
        .file("setup/two.ts", "@global export function two(): i32 { return TWO; }")
        .file("checks/sum.ts", "test('adds', () => { expect(two()).toBe(2); });");
    project.run(&[]).exits(0).says("wasmtime");
    assert!(!project.has("output.wasm") && !project.has("checks/sum.wasm"));
    project.call(&["asp", "--no-run", "-n", "--memory-max=-1", "-tnone", "-t", "adds"]).exits(0).says("0 / 0");
    assert!(project.read("checks/sum.wat").starts_with("(module"));
    project.run(&["checks/sum.wasm"]).exits(0).passed("adds");
    project.call(&["asp", "--show-stats"]).exits(0).says("initialize");
    project.call(&["asp", "--nonsense"]).exits(1).says("--nonsense");
}

#[test]
fn the_compilers_options_pass_through() {
    let spec = r#"class Pair { constructor(public left: i32, public right: string) {} }
test("fine", () => { expect(new Pair(shared(), "a")).toStrictEqual(new Pair(7, "a")); });
test("wrong", () => {
  expect(new Pair(shared(), "a")).toStrictEqual(new Pair(1000 + 8, "a"));
});
test("asserts", () => { assert(shared() == 0, "still " + "on"); });
test("too deep", () => { dive(new Pair(0, "")); });
function dive(pair: Pair): i32 { return dive(pair) + pair.right.length; }"#;
    for options in [
        r#""runtime": "stub", "importMemory": true, "importTable": true, "noExportMemory": true"#,
        r#""runtime": "minimal", "noUnsafe": true, "exportStart": "begin", "uncheckedBehavior": "always""#,
        r#""optimizeLevel": 3, "noAssert": true, "debug": false"#,
        r#""enable": ["threads"], "sharedMemory": true, "maximumMemory": 100"#,
    ] {
        let project = Project::with_spec(spec)
            .file(
                "asconfig.json",
                format!(r#"{{ "options": {{ "lib": ["lib"] }}, "targets": {{ "debug": {{ {options} }} }} }}"#),
            )
            .file("lib/shared.ts", "export function shared(): i32 { return 7; }");
        let run = project.run(&[]);
        run.passed("fine").failed("wrong", &["a.spec.ts:4:", "1008"]).failed("asserts", &["still on"]);
        run.failed("too deep", &["stack overflow"]);
    }
}

#[test]
fn files_as_windows_saves_them_work_in_a_workspace() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut project = Project::new()
        .file("caffè latte/asconfig.json", saved("{\n \"options\": { \"use\": [\"SIZE=2\"] }\n}"))
        .file("caffè latte/assay.config.js", saved("export default {\n entries: ['*.ts'],\n};"))
        .file(
            "caffè latte/-[id].ts",
            saved("import { one } from 'linked';\ntest('größe', () => {\n  expect(SIZE).toBe(one);\n});"),
        )
        .file("node_modules/linked/index.ts", "export const one = 1;");
    project.root.push("caffè latte");
    project.run(&[]).failed("größe", &["-[id].ts:3:3", "expect(SIZE).toBe(one);\n"]);
}

#[test]
fn a_project_that_cannot_run_is_told_what_to_do() {
    let project = Project::bare().file("a.spec.ts", PASSING);
    project.run(&[]).exits(1).says("npm install --save-dev assemblyscript");
    project.write("node_modules/assemblyscript/package.json", r#"{ "version": "0.19.23" }"#);
    project.run(&[]).exits(1).says("0.19.23 is not supported");

    let project = Project::with_spec(PASSING);
    for (config, complaint) in [
        ("module.exports = {\n include: ['*.spec.ts'],\n add: [],\n};", "as-pect 6"),
        ("export default { include: ['*.spec.ts'] };", "as-pect 6"),
        ("export default { entries: '*.ts' };", "as-pect.config.js: entries"),
        ("throw new Error('bad ' + 'config');", "as-pect.config.js cannot be loaded: Error: bad config"),
    ] {
        project.write("as-pect.config.js", config);
        project.run(&[]).exits(1).says(complaint);
    }
    Project::with_spec(PASSING)
        .file("asconfig.json", "{ nope")
        .run(&[])
        .exits(1)
        .says("asconfig.json is not valid JSON");
    let unknown_runtime = Project::with_spec(PASSING).file("asconfig.json", r#"{ "options": { "runtime": "STUB" } }"#);
    unknown_runtime.run(&[]).exits(2).says("STUB").never("asc.js");
    Project::with_spec(PASSING).env("PATH", "").run(&[]).exits(3).says("Node.js was not found");
    Project::bare().file("x.wasm", "not wasm").run(&["x.wasm"]).exits(1).says("not a valid WebAssembly module");
}

#[test]
fn init_scaffolds_a_passing_example_and_overwrites_nothing() {
    let project =
        Project::new().file("package.json", r#"{ "type": "commonjs" }"#).file("assembly/tsconfig.json", "mine");
    project.call(&["init"]).exits(0).says("assay.config.mjs");
    project.run(&[]).exits(0).counts(6, 0);
    assert_eq!(project.read("assembly/tsconfig.json"), "mine");

    let project = Project::new();
    project.call(&["asp", "--init"]).exits(0).says("Creating file: ./as-pect.config.js");
    project.call(&["asp"]).exits(0).says("6 / 6");
    project.write("as-pect.config.js", "mine");
    project.call(&["asp", "--init"]).exits(0).never("Creating");
    assert_eq!(project.read("as-pect.config.js"), "mine");
}
