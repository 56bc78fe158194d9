//! A project's own transforms run, and the cache follows whatever they depend on.

use std::io::Write;
use std::process::Command;

use crate::project::{Project, Run};

const SPEC: &str = r#"test("answer", () => { expect(answer()).toBe(42); });"#;

/// A project whose transform adds `answer()`, which returns what `expression` gives in JavaScript.
fn answering(prelude: &str, expression: &str) -> Project {
    let transform = format!(
        r#"import {{ Transform }} from "assemblyscript/transform";
{prelude}
export default class extends Transform {{
  async afterParse(parser) {{
    parser.parseFile(`@global export function answer(): i32 {{ return ${{{expression}}}; }}`, "generated.ts", true);
  }}
}}"#
    );
    Project::with_spec(SPEC)
        .file("asconfig.json", r#"{ "options": { "transform": ["./answer.mjs"] } }"#)
        .file("answer.mjs", transform)
}

#[test]
fn the_cache_follows_a_transforms_code_files_and_environment() {
    let project = answering(
        r#"import { readFileSync } from "node:fs";
import { imported } from "./imported.mjs";
import required from "./outer.cjs";
const atLoad = Number(readFileSync("at-load.txt", "utf8"));"#,
        "imported + required + atLoad + Number(await this.readFile('later.txt', this.baseDir)) + Number(process.env.EXTRA ?? 2)",
    )
    .file("imported.mjs", "export const imported = 10;")
    .file("outer.cjs", "module.exports = require('./inner');")
    .file("inner.json", "10")
    .file("at-load.txt", "10")
    .file("later.txt", "10");
    project.run(&[]).exits(0);
    project.run(&[]).exits(0).says("1 from the cache");
    for (done, file) in (1..).zip(["imported.mjs", "inner.json", "at-load.txt", "later.txt"]) {
        project.edit(file, "10", "11");
        project.run(&[]).failed("answer", &[&(42 + done).to_string()]);
    }
    project.env("EXTRA", "1000").run(&[]).failed("answer", &["1044"]);
}

#[test]
fn the_cache_notices_an_optional_module_that_appears() {
    let optional = r#"import { createRequire } from "node:module";
const imported = (name) => import(name).then((module) => module.default, () => 0);
const required = (name) => { try { return createRequire(import.meta.url)(name); } catch { return 0; } };"#;
    let project = answering(optional, "42 + await imported('./extra.mjs') + required('./more') + required('plug-in')");
    project.run(&[]).exits(0);
    project.run(&[]).exits(0).says("1 from the cache");
    let modules = [
        ("extra.mjs", "export default 1;"),
        ("more.json", "1"),
        ("node_modules/plug-in/index.js", "module.exports = 1;"),
    ];
    for (done, (path, text)) in (1..).zip(modules) {
        project.write(path, text);
        project.run(&[]).failed("answer", &[&(42 + done).to_string()]);
    }
}

#[test]
fn a_transform_that_runs_another_program_is_never_cached() {
    let project = answering(
        r#"import { execFileSync } from "node:child_process";"#,
        "execFileSync(process.execPath, ['number.cjs'])",
    )
    .file("number.cjs", "console.log(42)");
    project.run(&[]).exits(0);
    project.edit("number.cjs", "42", "43");
    project.run(&[]).failed("answer", &["43"]);
}

#[test]
#[cfg(unix)]
fn a_linked_package_that_points_elsewhere_is_noticed() {
    let project = answering(r#"import number from "number";"#, "number");
    for number in [42, 43] {
        project.write(&format!("store/{number}/package.json"), r#"{ "name": "number", "main": "index.cjs" }"#);
        project.write(&format!("store/{number}/index.cjs"), format!("module.exports = {number};"));
    }
    let link = project.root.join("node_modules/number");
    std::os::unix::fs::symlink("../store/42", &link).unwrap();
    project.run(&[]).exits(0);
    std::fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink("../store/43", &link).unwrap();
    project.run(&[]).failed("answer", &["43"]);
}

#[test]
fn a_tree_that_a_transform_changed_is_not_reused() {
    let project = Project::with_spec("import { count } from './count'; test('a', () => { expect(count).toBe(1); });")
        .file("b.spec.ts", "import { count } from './count'; test('b', () => { expect(count).toBe(1); });")
        .file("count.ts", "export let count = 0;\ncount++;")
        .file("asconfig.json", r#"{ "options": { "transform": ["./noisy.mjs"] } }"#)
        .file(
            "noisy.mjs",
            r#"export default { afterParse(parser) {
  console.log("the transform says hello");
  const { statements } = parser.sources.find((source) => source.simplePath === "count");
  statements.push(statements.at(-1), statements.at(-1));
} };"#,
        );
    project.edit("count.ts", "= 0", "= -2");
    project.run(&[]).exits(0).counts(2, 0).says("the transform says hello");
}

#[test]
fn a_transform_may_replace_code_of_the_standard_library() {
    let transform = r#"export default { afterParse({ sources }) {
  const body = (file, name) =>
    sources.find((it) => it.internalPath === file).statements.find((it) => it.name?.text === name).body;
  body("~lib/string", "parseFloat").statements = body("a.spec", "instead").statements;
} };"#;
    let spec = "function instead(): f64 { return 7; } test('a', () => { expect(parseFloat('1')).toBe(7); });";
    let asconfig = r#"{ "options": { "transform": ["./swap.mjs"] } }"#;
    Project::with_spec(spec).file("asconfig.json", asconfig).file("swap.mjs", transform).run(&[]).exits(0).counts(1, 0);
}

#[test]
fn a_transform_trusts_the_users_extra_certificates() {
    let Ok(openssl) = which::which("openssl") else {
        // Written past the test harness, which would hide it.
        return writeln!(std::io::stderr(), "skipped the test of certificates: openssl is not on PATH").unwrap();
    };
    let fetching = r#"import { readFileSync } from "node:fs";
import { createServer } from "node:https";
const pem = readFileSync("localhost.pem");
const server = createServer({ key: pem, cert: pem }, (_, response) => response.end("42")).unref();
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const fetched = await (await fetch(`https://127.0.0.1:${server.address().port}`)).text();"#;
    let project = answering(fetching, "fetched");
    let signing =
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem";
    let certificate = Run::of(Command::new(openssl).args(signing.split(' ')).current_dir(&project.root));
    project.write("localhost.pem", project.read("key.pem") + &certificate.exits(0).stdout);
    project.run(&[]).exits(2).says("fetch failed");
    project.env("NODE_EXTRA_CA_CERTS", "localhost.pem").run(&[]).exits(0).counts(1, 0);
}

#[test]
fn a_transform_that_kills_the_worker_spares_the_other_files() {
    let project = answering("", "parser.sources.some((it) => it.simplePath === 'a.spec') ? process.exit(9) : 42")
        .file("b.spec.ts", SPEC);
    project.run(&[]).exits(3).passed("answer").says("the compiler worker died");
}
