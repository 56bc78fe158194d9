//! The matchers of the globals, against as-pect itself where it has them right.

use std::collections::BTreeMap;
use std::process::Command;

use crate::project::{COMPILERS, Project, Run, repository};

const MATCHERS: &str = include_str!("specs/matchers.ts");

fn verdicts(run: &Run) -> BTreeMap<String, bool> {
    run.tests.iter().map(|test| (test["name"].as_str().unwrap().to_owned(), test["status"] == "passed")).collect()
}

#[track_caller]
fn assert_verdicts_follow_names(run: &Run) {
    let verdicts = verdicts(run);
    assert!(verdicts.len() > 40, "{}", run.output);
    for (name, passed) in verdicts {
        assert_eq!(passed, !name.starts_with("no:"), "{name}\n{}", run.output);
    }
}

#[test]
fn every_matcher_works_on_every_compiler() {
    for compiler in COMPILERS {
        assert_verdicts_follow_names(&Project::with_compiler(compiler).file("a.spec.ts", MATCHERS).run(&[]));
    }
}

/// The same spec through as-pect, through our host on as-pect's guest, and through our own guest.
#[test]
fn as_pect_and_its_guest_on_our_host_agree_with_us() {
    let project = ["assemblyscript", "@as-pect"]
        .into_iter()
        .fold(Project::bare(), |project, name| project.install(&format!("../tests/as-pect/node_modules/{name}"), name))
        .file("asconfig.json", "{}");
    let as_pect = |arguments: &[&str]| {
        let script = repository().join("tests/as-pect/node_modules/@as-pect/cli/bin/asp.js");
        Run::of(Command::new("node").arg(script).args(arguments).current_dir(&project.root))
    };
    as_pect(&["--init"]).exits(0);
    project.write("assembly/__tests__/example.spec.ts", MATCHERS);
    let theirs = as_pect(&["--verbose", "--output-binary"]);
    let prebuilt = project.run(&["--no-cache", "assembly/__tests__/example.spec.wasm"]);
    let ours = project.run(&["--no-cache"]);

    assert_verdicts_follow_names(&ours);
    assert_eq!(verdicts(&prebuilt), verdicts(&ours));
    prebuilt.failed("no: a wrong length", &["expected: 2", "actual: 1"]);
    let lines: Vec<_> = theirs.output.lines().map(|line| anstream::adapter::strip_str(line).to_string()).collect();
    for (name, passed) in verdicts(&ours) {
        let mark = if passed { '✔' } else { '✖' };
        assert!(lines.iter().any(|line| line.contains(&format!("{mark} {name}"))), "{name}\n{}", theirs.output);
    }
}

#[test]
fn what_as_pect_gets_wrong_is_right() {
    let project = Project::with_spec(
        r#"
interface Named { name(): string; }
class Cat implements Named { lives: i32 = 9; name(): string { return "cat"; } }
class Dog implements Named { lives: i32 = 9; name(): string { return "dog"; } }
class Base { id: i32 = 1; }
class Extra extends Base { note: string = "x"; }
class Touchy { id: i32 = 7000 + 1; get broken(): i32 { throw new Error("touched"); } }
class Link { constructor(public id: i32, public next: Link | null) {} }
class Bag { note: i32 = 0; length: i32 = 0; @operator("[]") at(index: i32): i32 { return 0; } }
@unmanaged class Raw { x: i32; }
function chain(last: i32): Link {
  let link = new Link(last, null);
  for (let i = 0; i < 50000; i++) link = new Link(i, link);
  return link;
}
function raw(x: i32): Raw { const made = new Raw(); made.x = x; return made; }

test("classes differ both ways", () => {
  expect<Base>(new Base()).not.toStrictEqual(new Extra());
  expect<Base>(new Extra()).not.toStrictEqual(new Base());
  expect<Named>(new Cat()).toStrictEqual(new Cat());
  expect<Named>(new Cat()).not.toStrictEqual(new Dog());
});
test("a list's other fields are ignored", () => { const bag = new Bag(); bag.note = 1; expect(bag).toStrictEqual(new Bag()); });
test("a passing matcher calls no getter", () => { const touchy = new Touchy(); expect(touchy).toBe(touchy); });
test("a throwing getter hides no failure", () => { expect(new Touchy()).toBeNull(); });
test("long chains", () => { expect(chain(1)).not.toBeNull(); expect(chain(1)).toStrictEqual(chain(1)); });
test("long chains that differ", () => { expect(chain(8000 + 1)).toStrictEqual(chain(8000 + 2)); });
test("vectors and unmanaged objects", () => {
  expect(i32x4.splat(1)).toBe(i32x4.splat(1));
  expect(raw(1)).toStrictEqual(raw(1));
  expect(raw(1)).not.toStrictEqual(raw(2));
});
test("substrings", () => { expect("hello").toInclude("ell"); expect("hello").not.toContain("le"); });
test("not makes a new expectation", () => { const one = expect(1); one.not.toBe(2); one.toBe(1); one.not.not.toBe(2); });
test("half a unit is close", () => { expect(1.0).toBeCloseTo(1.004); expect(1.0).not.toBeCloseTo(1.006); });
test("a message is matched, not the engine's text", () => {
  expect(() => { throw new Error("own words"); }).toThrowWith("own");
  expect(() => { throw new Error("own words"); }).not.toThrowWith("unreachable");
  expect(() => { unreachable(); }).toThrowWith("unreachable");
  expect(() => { store<i32>(0, 1 / load<i32>(0)); }).toThrowWith("divide by zero");
});
test("what was thrown is shown", () => { expect(() => { throw new Error("sur" + "prise"); }).not.toThrow(); });
test("one Not", () => { expect(1).not.toBeTruthy(); });
test("list and item are shown", () => { expect([9000 + 1]).toInclude(9000 + 2); });
test("a custom assertion", () => { Actual.report(6000 + 1); Expected.report(6000 + 2); assert(false, "custom"); });
test("no matcher", () => { expect(false); });
test("strings are read afresh", () => { for (let i = 0; i < 3; i++) { log("v" + i.toString()); __collect(); } });
"#,
    );
    let run = project.file("asconfig.json", r#"{ "options": { "enable": ["simd"] } }"#).run(&["--verbose"]);
    run.counts(11, 6).never("Not Not").says("a.spec.ts:47:28: this expect() calls no matcher");
    run.says("\"v0\"").says("\"v1\"").says("\"v2\"");
    run.failed("a throwing getter hides no failure", &["toBeNull", "7001"]);
    run.failed("long chains that differ", &["8001", "8002"]);
    run.failed("what was thrown is shown", &["surprise", "It threw at a.spec.ts:43"]);
    run.failed("one Not", &["Not Truthy"]);
    run.failed("list and item are shown", &["9001", "9002"]);
    run.failed("a custom assertion", &["custom", "6001", "6002"]);
}

/// Random graphs of arrays, sets and maps, compared with a copy and with a copy in which one leaf differs.
#[test]
fn equality_holds_for_copies_and_sees_every_changed_leaf() {
    let project = Project::with_spec(
        r#"
class Vertex {
  next: Vertex | null = null;
  list: Vertex[] = [];
  set: Set<Vertex> = new Set();
  map: Map<string, Vertex> = new Map();
  constructor(public weight: i32) {}
}
let state: u32 = 0;
function below(limit: i32): i32 { state = state * 1664525 + 1013904223; return <i32>(state >> 8) % limit; }

function graph(seed: i32, backwards: bool, changed: i32): Vertex {
  state = seed;
  const vertices: Vertex[] = [];
  for (let i = 0; i < 8; i++) vertices.push(new Vertex(below(2) + (i == changed ? 2 : 0)));
  for (let i = 0; i < 8; i++) {
    const vertex = vertices[i], onward = vertices[(i + 1) % 8], other = vertices[below(8)], way = below(4);
    if (way == 0) vertex.next = onward;
    else if (way == 1) vertex.list = [other, onward];
    else if (way == 2) vertex.map.set("onward", onward).set("other", other);
    else vertex.set.add(backwards ? other : onward).add(backwards ? onward : other);
  }
  return vertices[0];
}

test("graphs", () => {
  for (let seed = 0; seed < 300; seed++) {
    const name = "seed " + seed.toString();
    expect(graph(seed, false, -1)).toStrictEqual(graph(seed, true, -1), name);
    expect(graph(seed, false, -1)).not.toStrictEqual(graph(seed, true, seed % 8), name);
    expect(graph(seed, false, seed % 8)).not.toStrictEqual(graph(seed, true, -1), name);
  }
});
"#,
    );
    project.run(&[]).exits(0).counts(1, 0);
}
