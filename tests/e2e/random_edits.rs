//! After any edit, a run on the cache and the resident compiler gives what a run without them gives.
//! `ASSAY_TEST_EDITS=300` makes more edits than the few that every test run can afford.

use std::{env, fs};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::project::{Project, Run};

const USUAL_EDITS: usize = 8;

/// In place of a file's text.
const ABSENT: &str = "";

/// Each failure shows one value that the build put together.
const SPEC: &str = r#"import { rate } from "../rate";
import { packaged } from "package";
test("own", () => { expect(#).toBe(0); });
test("import", () => { expect(rate()).toBe(0); });
test("package", () => { expect(packaged()).toBe(0); });
test("option", () => { if (isDefined(OPTION)) expect(OPTION).toBe(0); });
test("library", () => { if (isDefined(library)) expect(library()).toBe(0); });
test("include", () => { if (isDefined(included)) expect(included()).toBe(0); });
test("transform", () => { if (isDefined(generated)) expect(generated()).toBe(0); });"#;

const RATE: &str = "export function rate(): i32 { return #; }";
const PACKAGED: &str = "export function packaged(): i32 { return #; }";
const INCLUDED: &str = "@global export function included(): i32 { return #; }";
const OPTIONS: &str = r#"{ "options": { "use": ["OPTION=#"] } }"#;
const TRANSFORMED: &str = r#"{ "options": { "transform": ["./transform.mjs"], "lib": ["lib"] } }"#;

const GENERATING: &str = r#"import { existsSync, readFileSync } from "node:fs";
import { imported } from "./imported.mjs";
export default class { afterParse(parser) {
  const read = existsSync("data.txt") ? readFileSync("data.txt", "utf8") : 0;
  parser.parseFile(`@global export function generated(): i32 { return 1#${imported}${read}; }`, "generated.ts", true);
} }"#;

/// It changes a tree that later builds must not reuse.
const REWRITING: &str = r#"export default class { afterParse(parser) {
  const { statements } = parser.sources.find((source) => /^rate\b/.test(source.internalPath));
  const returned = statements[0].body?.statements[0].value;
  if (returned) returned.value = i64_add(returned.value, i64_new(#));
} }"#;

/// Each file with the texts that it may have, starting with the first. `#` stands for a random number.
const FILES: &[(&str, &[&str])] = &[
    ("specs/a.spec.ts", &[SPEC]),
    ("other/b.spec.ts", &[SPEC, SPEC, ABSENT]),
    ("rate/index.ts", &[RATE, "export * from './inner';"]),
    ("rate/inner.ts", &[RATE]),
    ("rate.ts", &[ABSENT, ABSENT, RATE, RATE, "export function rate(): i32 { return missing#; }"]),
    ("node_modules/package/index.ts", &[PACKAGED]),
    ("specs/node_modules/package/index.ts", &[ABSENT, PACKAGED]),
    ("lib/package.ts", &[ABSENT, PACKAGED]),
    ("lib/library.ts", &["export function library(): i32 { return #; }", ABSENT]),
    ("setup/a.include.ts", &[INCLUDED, ABSENT]),
    ("assembly/__tests__/a.include.ts", &[ABSENT, INCLUDED]),
    ("transform.mjs", &[GENERATING, GENERATING, REWRITING]),
    ("imported.mjs", &["export const imported = #;"]),
    ("data.txt", &["#", ABSENT]),
    ("base.json", &[TRANSFORMED, OPTIONS, r#"{ "extends": "shared/asconfig.json", "options": { "lib": ["lib"] } }"#]),
    ("node_modules/shared/asconfig.json", &[OPTIONS]),
    (
        "asconfig.json",
        &[r#"{ "extends": "./base.json", "targets": { "debug": { "use": ["OPTION=#"] } } }"#, TRANSFORMED, ABSENT],
    ),
    ("as-pect.asconfig.json", &[ABSENT, ABSENT, r#"{ "extends": "./base.json" }"#]),
    (
        "assay.config.js",
        &[
            "export default { include: ['setup/*.ts'] };",
            "export default { entries: ['specs/*.ts'], timeout: #000 };",
            "export default { coverage: ['rate/*.ts'], disclude: [/specs/] };",
            "export { default } from './imported.config.js';",
            ABSENT,
        ],
    ),
    ("imported.config.js", &["export default { include: ['setup/*.ts'] };", "export default { entries: ['o*/*'] };"]),
];

/// Keeps the modification time. Numbers have two digits, so most edits keep the size too.
fn put(project: &Project, path: &str, text: &str, number: u8) {
    let text = text.replace('#', &number.to_string());
    match (project.has(path), text == ABSENT) {
        (true, true) => fs::remove_file(project.root.join(path)).unwrap(),
        (true, false) => project.edit(path, &project.read(path), &text),
        (false, false) => project.write(path, text),
        (false, true) => {}
    }
}

fn outcome(run: &Run) -> (Option<i32>, Vec<String>) {
    let tests = run.tests.iter().map(|test| ["filePath", "name", "status", "message", "trace"].map(|key| &test[key]));
    (run.code, tests.map(|fields| fields.map(ToString::to_string).join(" ")).collect())
}

struct Resident<'a>(&'a Project);

impl Drop for Resident<'_> {
    fn drop(&mut self) {
        self.0.call(&["stop"]);
    }
}

#[test]
fn cached_and_fresh_runs_agree_after_each_edit() {
    let count = env::var("ASSAY_TEST_EDITS").map_or(USUAL_EDITS, |count| count.parse().unwrap());
    let edits = prop::collection::vec((select(FILES), any::<Index>(), 10..100_u8), count);
    let edits = edits.new_tree(&mut TestRunner::deterministic()).unwrap().current();

    let temporary = tempfile::tempdir().unwrap();
    let project = Project::new()
        .file("node_modules/shared/package.json", "{}")
        .env("TMPDIR", temporary.path().to_str().unwrap())
        .env("ASSAY_NO_DAEMON", "");
    let _resident = Resident(&project);
    for (path, texts) in FILES {
        put(&project, path, texts[0], 10);
    }
    project.run(&[]).counts(0, 14);
    project.run(&[]).says("2 from the cache");

    for (done, ((path, texts), choice, number)) in edits.into_iter().enumerate() {
        put(&project, path, texts[choice.index(texts.len())], number);
        let (cached, fresh) = (project.run(&[]), project.run(&["--no-cache", "--no-daemon"]));
        assert_eq!(outcome(&cached), outcome(&fresh), "after edit {done}, of {path}\n{}", cached.output);
    }
}
