//! `.only` holds for its whole file, and `.skip` for what it declares.

use crate::project::Project;

#[test]
fn a_nested_focus_leaves_out_the_rest_of_its_file() {
    let project = Project::with_spec(
        r#"import { it as fresh } from "jest";
let hooks = 0;
it("before", () => { unreachable(); });
fresh("of a library", () => { unreachable(); });
describe("outer", () => {
  beforeAll(() => { hooks++; });
  describe("rest", () => { beforeAll(() => { unreachable(); }); it("listed", () => {}); todo("later"); });
  describe("inner", () => {
    it.only("chosen", () => { expect(hooks).toBe(1); it("below", () => {}); });
    it("beside", () => {});
  });
});
describe.only("whole", () => { it("inside", () => {}); it.skip("asked", () => { unreachable(); }); });
describe.only("whole", () => { it("narrowed out", () => {}); test.only.each<i32>([7], "row", (n) => {}); });
describe.skip("off", () => { it.only("no focus", () => { unreachable(); }); unreachable(); });
"#,
    )
    .file("b.spec.ts", r#"it("elsewhere", () => {});"#);
    let run = project.run(&[]);
    run.exits(0).counts(5, 0).says("`only` left out 5").has_status("later", "pending");
    for name in ["chosen", "below", "inside", "row 7", "elsewhere"] {
        run.passed(name);
    }
    for name in ["before", "of a library", "listed", "beside", "asked", "narrowed out", "no focus"] {
        run.skipped(name);
    }

    let project = project.env("CI", "true");
    project.run(&[]).exits(1).says("--allow-only").says("a.spec.ts:9:").passed("chosen");
    project.run(&["--allow-only"]).exits(0);
}

#[test]
fn a_focus_is_found_in_a_body_that_needs_its_hooks() {
    let spec = r#"let names: string[] | null = null;
beforeAll(() => { names = ["focused"]; });
it("other", () => { unreachable(); });
describe("group", () => { it.only(names![0], () => {}); });"#;
    Project::with_spec(spec).run(&[]).exits(0).passed("focused").skipped("other");
}

#[test]
fn only_a_file_with_a_focus_is_declared_twice() {
    let config = "let starts = 0; export default { imports: { host: { next: () => ++starts } } };";
    let spec = r#"@external("host", "next") declare function next(): i32;
const starts = next();
describe.skip("off", () => { it("unused", () => {}); });
it("counts", () => { expect(starts).toBe(1); });"#;
    let project = Project::with_spec(spec).file("assay.config.js", config).env("CI", "true");
    project.run(&[]).exits(0).skipped("unused");
    project.edit("a.spec.ts", "it(\"counts", "it.only(\"counts");
    project.run(&["--allow-only"]).failed("counts", &["2"]);
}
