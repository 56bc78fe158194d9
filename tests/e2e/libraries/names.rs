//! Whose `jest`, and whose `log`, a spec gets.

use crate::project::{COMPILERS, Project};

#[test]
fn a_package_wins_only_while_it_has_assemblyscript_sources() {
    let spec = r#"import { expect } from "./helper"; test("which", () => { expect(1).toBe(1); });"#;
    let project = Project::with_spec(spec)
        .file("helper.ts", r#"export { expect } from "jest";"#)
        .file("node_modules/jest/index.js", "")
        .file("node_modules/jest/index.d.ts", "export declare const expect: unknown;");
    project.run(&[]).exits(0).passed("which");
    let own = r#"class Own { toBe(value: i32): void { abort("the package"); } }
        export function expect(value: i32): Own { return new Own(); }"#;
    project.write("node_modules/jest/index.ts", own);
    project.run(&[]).failed("which", &["the package"]);
    std::fs::remove_file(project.root.join("node_modules/jest/index.ts")).unwrap();
    project.run(&[]).exits(0).passed("which");
}

#[test]
fn a_project_keeps_its_own_globals_and_libraries() {
    let spec = r#"
        import { test, expect } from "jest";
        import { answer } from "tap";
        import "./globals";
        function describe(value: i32): i32 { return value + 1; }
        test("own", () => { expect([log(1), todo, describe(2), it(), debug(), answer]).toEqual([2, 7, 3, 4, 5, 42]); });"#;
    for compiler in COMPILERS {
        Project::with_compiler(compiler)
            .file("a.spec.ts", spec)
            .file("asconfig.json", r#"{ "options": { "lib": ["lib"] } }"#)
            .file("globals.ts", "@global function log(value: i32): i32 { return value * 2; }\n@global const todo = 7;")
            .file("lib/own.ts", "export function it(): i32 { return 4; }\nexport { debug } from \"./tap/index\";")
            .file("lib/tap/index.ts", "export const answer = 42;\nexport function debug(): i32 { return 5; }")
            .run(&[])
            .exits(0)
            .passed("own");
    }
}
