//! `--detect-leaks` names what a test leaves behind, and nothing else.

use crate::project::{COMPILERS, Project};

const SPEC: &str = r#"import { Gen, mock, property } from "assay";
class Node<T> { next: Node<T> | null; }
let kept: Node<i32> | null = null;
let fixture: Node<f64>[] | null = null;
function one(): i32 { return 1; }
function keep(): void { const node = new Node<i32>(); node.next = kept; kept = node; }
describe("hooks", () => {
  beforeEach(() => { fixture = [new Node<f64>(), new Node<f64>(), new Node<f64>()]; });
  afterEach(() => { fixture = null; });
  it("fills its fixture", () => { fixture!.push(new Node<f64>()); });
  it("leaks beside it", () => { keep(); keep(); });
});
it("pins", () => { __pin(changetype<usize>("a".repeat(9))); });
it("makes garbage", () => { expect([new Node<i32>()]).toStrictEqual([new Node<i32>()]); });
it("catches", () => { expect(() => { throw new Error("a" + "b"); }).toThrow(); });
it("mocks", () => { mock(one, () => 2); });
property("draws", (g: Gen) => { g.string(); });
"#;

fn check(project: Project, arguments: &[&str]) {
    let run = project.run(&[arguments, &["--detect-leaks"]].concat());
    run.counts(5, 2).failed("leaks beside it", &["2 objects: 2 Node<i32>"]).failed("pins", &["1 object: 1 String"]);
}

#[test]
fn leaks_are_named_by_class() {
    for compiler in COMPILERS {
        check(Project::with_compiler(compiler).file("a.spec.ts", SPEC), &[]);
    }
    let imports = "import { afterEach, beforeEach, describe, expect, it } from \"jest\";\n";
    check(Project::with_spec(&[imports, SPEC].concat()), &["--harness", "js"]);
    Project::with_spec(SPEC).run(&[]).exits(0);
}

#[test]
fn it_needs_a_collector() {
    let with =
        |runtime| Project::with_spec(SPEC).file("asconfig.json", format!(r#"{{"options":{{"runtime":"{runtime}"}}}}"#));
    check(with("minimal"), &["--isolate"]);
    with("stub").run(&["--detect-leaks"]).exits(2).says("--detect-leaks needs a garbage collector");
}
