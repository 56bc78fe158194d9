//! The editor types, against the specs that the other tests compile and run.

use std::process::Command;

use serde_json::json;

use super::{assertions, structure};
use crate::project::{Project, Run, repository};

const GLOBALS: &str = r#"
describe("group", () => {
  beforeAll(() => { log([1]); }); beforeEach(debug); afterEach(Actual.clear); afterAll(Expected.clear);
  it("matches", () => {
    expect<string | null>("a").not.toBeNull(); expect([1]).toContain(1); expect(1.0).toBeCloseTo(1.001, 2, "near");
    expect(() => { abort("no"); }).toThrowWith("no"); expect(Reflect.equals([1], [1])).toBe(Reflect.SUCCESSFUL_MATCH);
  });
  throws("throws", () => { Actual.report(1); Expected.report(2, 0); abort(); }); todo("later"); xit("off", () => {});
});
"#;

const MISUSES: &str = r#"
import { test, expect as jest } from "jest";
// @ts-expect-error
jest(1).toBe("1");
// @ts-expect-error
test("no such member", (t) => { t.is(1, 1); });
// @ts-expect-error
expect([1]).toContain("1");
"#;

#[test]
fn specs_pass_the_type_checker_and_misuses_do_not() {
    let config = json!({
        "extends": "assemblyscript/std/assembly.json",
        "compilerOptions": { "noEmit": true, "skipLibCheck": false },
        "files": [repository().join("types/index.d.ts")],
        "include": ["*.ts"],
    });
    let project = Project::with_spec(GLOBALS).file("tsconfig.json", config.to_string()).file("misuses.ts", MISUSES);
    project.run(&[]).exits(0).counts(2, 0);
    project.write("contexts.ts", structure::CONTEXTS);
    project.write("ways.ts", structure::ways().0);
    project.write("hooks.ts", structure::hooks());
    project.write("macros.ts", structure::macros().0);
    for spec in assertions::specs() {
        project.write(&spec.path, spec.source);
    }
    let checker = repository().join("node_modules/typescript/bin/tsc");
    Run::of(Command::new("node").arg(checker).current_dir(&project.root)).exits(0);
}
