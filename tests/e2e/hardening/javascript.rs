//! A project's own JavaScript that never finishes, or fails where nobody listens.

use crate::project::Project;

const SPEC: &str = r#"@external("os", "call") declare function call(): void; test("calls", () => { call(); });"#;
const REJECTION: &str = r#"Promise.reject(new Error("left " + "behind"));"#;
const STALL: &str = "await new Promise(() => {});";

#[test]
fn a_config_that_stalls_or_rejects_does_not_load() {
    for (code, words) in [(REJECTION, "left behind"), (STALL, "nothing can settle")] {
        let project = Project::with_spec("").file("assay.config.js", format!("{code} export default {{}};"));
        project.call(&["list"]).exits(1).says(words);
    }
}

#[test]
fn a_transform_that_stalls_or_rejects_fails_its_file() {
    for (code, words) in [(REJECTION, "left behind"), (STALL, "nothing can settle")] {
        let project = Project::with_spec(r#"test("passes", () => {});"#)
            .file("asconfig.json", r#"{ "options": { "transform": ["./broken.mjs"] } }"#)
            .file("broken.mjs", format!("export default class {{ async afterParse() {{ {code} }} }}"));
        project.call(&[]).exits(3).says(words);
    }
}

#[test]
fn what_an_import_leaves_uncaught_fails_even_the_last_file() {
    let project = Project::with_spec(SPEC);
    for code in [REJECTION, r#"setTimeout(() => { throw new Error("left " + "behind"); });"#] {
        project.write("assay.config.js", format!("export default {{ imports: {{ os: {{ call() {{ {code} }} }} }} }};"));
        project.call(&[]).exits(1).says("FAIL a.spec.ts").says("uncaught: left behind");
    }
}
