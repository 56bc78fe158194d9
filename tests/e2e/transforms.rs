//! A project's own transforms run, and the cache follows whatever they depend on.

use crate::project::Project;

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
fn a_transform_that_kills_the_worker_spares_the_other_files() {
    let project = answering("", "parser.sources.some((it) => it.simplePath === 'a.spec') ? process.exit(9) : 42")
        .file("b.spec.ts", SPEC);
    project.run(&[]).exits(3).passed("answer").says("the compiler worker died");
}
