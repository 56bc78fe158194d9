//! A cached or tuned build is the build that the compiler would make now.

use std::fs;
use std::process::Command;

use crate::project::{COMPILERS, Project, Run, repository};

#[test]
fn the_cache_follows_content_absent_paths_and_listings() {
    let project = Project::with_spec(
        "import { rate } from './rate'; test('rate', () => { expect<i32>(rate() + BONUS + base()).toBe(3); });",
    )
    .file("rate/index.ts", "export function rate(): i32 { return 3; }")
    .file("lib/base.ts", "export function base(): i32 { return 0; }")
    .file("asconfig.json", r#"{ "options": { "use": ["BONUS=0"], "lib": ["lib"] } }"#);
    project.run(&[]).exits(0).says("0 from the cache");
    // A run from the cache needs no Node.
    Run::of(project.command(&[]).env("PATH", "")).exits(0).says("1 from the cache");
    project.run(&["--no-cache"]).exits(0).says("0 from the cache");

    project.edit("rate/index.ts", "return 3", "return 1000");
    project.run(&[]).failed("rate", &["1000"]);
    project.edit("asconfig.json", "BONUS=0", "BONUS=1");
    project.run(&[]).failed("rate", &["1001"]);
    project.write("rate.ts", "export function rate(): i32 { return 2000; }");
    project.run(&[]).failed("rate", &["2001"]);
    project.write("lib/clash.ts", "export function base(): i32 { return 1; }");
    project.run(&[]).exits(2).says("Duplicate identifier");
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let project = Project::with_spec("test('a', () => {});");
    project.run(&["--cache-dir", "kept"]).exits(0);
    for entry in fs::read_dir(project.root.join("kept/assay-entries")).unwrap() {
        let file = fs::File::options().write(true).open(entry.unwrap().path()).unwrap();
        file.set_len(file.metadata().unwrap().len() / 2).unwrap();
    }
    project.run(&["--cache-dir", "kept"]).exits(0).counts(1, 0).says("0 from the cache");
}

/// Builds one spec in a process of its own, with nothing but the guest library and the reflection transform added.
const PLAIN_ASC: &str = r#"
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import * as compiler from "assemblyscript";
import asc from "assemblyscript/asc";

const [repository, spec] = process.argv.slice(2);
const { reflection } = await import(pathToFileURL(`${repository}/js/compiler/reflection.mjs`));
const flags = "--debug --exportStart _start --exportRuntime --outFile output.wasm --sourceMap";
const { error } = await asc.main([spec, "~lib/assay/entry.ts", "--lib", `${repository}/guest`, ...flags.split(" ")], {
  stderr: process.stderr,
  transforms: [reflection(compiler)],
  readFile(name, folder) {
    try {
      return readFileSync(name.startsWith("~lib/") ? `${repository}/guest/${name.slice(5)}` : `${folder}/${name}`, "utf8");
    } catch {
      return null;
    }
  },
  listFiles: () => ["assay-globals.ts"],
});
if (error) throw error;
"#;

/// Fails if a short cut has switched itself off, which would leave the comparison below with nothing to prove.
const SHORT_CUTS_ARE_ON: &str = r#"
import assert from "node:assert";
import { pathToFileURL } from "node:url";
import * as compiler from "assemblyscript";

const { reuseParsedSources } = await import(pathToFileURL(`${process.argv[2]}/js/compiler/reuse.mjs`));
reuseParsedSources(compiler, () => true).isSafe = () => true;
const [first, second] = [new compiler.Parser(), new compiler.Parser()];
for (const parser of [first, second]) parser.parseFile("function f(): void { g(); }", "~lib/f.ts", false);
assert(first.sources[0] === second.sources[0]);

const { findBinaryen, splitBinaryen } = await import(pathToFileURL(`${process.argv[2]}/js/compiler/binaryen.mjs`));
assert(WebAssembly.validate(splitBinaryen(findBinaryen("node_modules/assemblyscript")).wasm));
"#;

#[test]
fn reused_trees_give_the_same_bytes_as_a_plain_compile() {
    let uses_shapes = |test: &str| format!("import {{ Square, Shape }} from './shapes';\n{test}");
    for compiler in COMPILERS {
        let project = Project::with_compiler(compiler)
            .file("plain.mjs", PLAIN_ASC)
            .file("short-cuts.mjs", SHORT_CUTS_ARE_ON)
            .file("shapes.ts", "export * from './shape'; export { Square } from './square';")
            .file("shape.ts", "export class Shape { sides: Map<string, i32> = new Map(); area(): f64 { return 0; } }")
            .file("square.ts", "import { Shape } from './shape'; export class Square extends Shape { side: f64 = 2; }")
            .file(
                "a.spec.ts",
                uses_shapes("class Dot extends Shape { area(): f64 { return 1; } } log<Shape>(new Dot());"),
            )
            .file("b.spec.ts", include_str!("specs/matchers.ts"))
            .file(
                "c.spec.ts",
                uses_shapes("test('c', () => { expect<Shape>(new Square()).toStrictEqual(new Square()); });"),
            );
        project.call(&["--no-run", "--jobs", "1"]).exits(0);
        for script in ["short-cuts.mjs", "plain.mjs"] {
            let mut node = Command::new("node");
            Run::of(node.arg(script).arg(repository()).arg("c.spec.ts").current_dir(&project.root)).exits(0);
        }
        let read = |name| fs::read(project.root.join(name)).unwrap();
        assert!(read("c.spec.wasm") == read("output.wasm"), "the modules differ on {compiler}");
    }
}
