//! Every harness gives the same results. wazero takes part where there is a Go to build it with.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::project::{Project, Run, repository};

pub static WAZERO: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let Ok(go) = which::which("go") else {
        // Straight to the stream, since what a passing test prints is hidden.
        std::io::stderr().write_all(b"Go is not installed, so the tests of the wazero harness are skipped\n").unwrap();
        return None;
    };
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("assay-wazero");
    Run::of(Command::new(go).args(["build", "-o"]).arg(&program).current_dir(repository().join("wazero"))).exits(0);
    Some(program)
});

/// Runs on each harness in turn, and returns the runs.
pub fn on_each(project: Project, arguments: &[&str]) -> Vec<Run> {
    let (project, harnesses) = match &*WAZERO {
        Some(program) => (project.env("ASSAY_WAZERO", program.to_str().unwrap()), &["wasmtime", "js", "wazero"][..]),
        None => (project, &["wasmtime", "js"][..]),
    };
    let run = |harness: &&str| {
        let mut run = project.run(&[arguments, &["--verbose", "--harness", harness]].concat());
        run.output.insert_str(0, &format!("on {harness}:\n"));
        run
    };
    harnesses.iter().map(run).collect()
}

/// Requires the same verdicts, messages, stacks and output from each harness, and returns one of the runs.
fn agreed(project: Project, arguments: &[&str]) -> Run {
    let mut runs = on_each(project, arguments);
    let first = runs.remove(0);
    let facts = |test: &Value| ["name", "status", "message", "trace", "stdout", "stderr"].map(|key| test[key].clone());
    for run in runs {
        assert_eq!((run.code, run.tests.len()), (first.code, first.tests.len()), "{}", run.output);
        for (test, wanted) in run.tests.iter().zip(&first.tests) {
            assert_eq!(facts(test), facts(wanted), "{}", run.output);
        }
    }
    first
}

#[test]
fn traps_values_and_standard_imports() {
    let project = Project::with_spec(
        r#"@external("ledger", "balance") declare function balance(): i32;
class Point { constructor(public x: f64, public label: string) {} }
let zero = 0, huge = 1e30, lowest = i32.MIN_VALUE, minusOne = -1;
function ratio(a: i32, b: i32): i32 { return a / b; }
test("divides", () => { ratio(1, zero); });
test("takes a remainder", () => { zero = 1 % zero; });
test("overflows", () => { ratio(lowest, minusOne); });
test("truncates", () => { zero = <i32>huge; });
test("truncates NaN", () => { zero = <i32>(huge * NaN); });
test("reads", () => { zero = load<i32>(0x7fff0000); });
test("is unreachable", () => { unreachable(); });
test("calls nothing", () => { call_indirect<void>(zero + 9999); });
test("throws", () => { throw new Error("città " + "😀"); });
test("differs", () => { expect([new Point(-0, "a")]).toStrictEqual([new Point(NaN, "b")]); });
test("differs in 64 bits", () => { expect(u64.MAX_VALUE).toBe(1); });
throws("lacks an import", () => { balance(); });
test("passes a wild string", () => { trace(changetype<string>(2)); });
test("nests", () => {
  expect(() => {
    expect(() => { ratio(1, zero); }).toThrow();
    expect(() => { expect(() => { throw new Error("inner"); }).not.toThrow(); }).toThrow();
    throw new Error("outer");
  }).toThrowWith("outer");
});
test("catches often", () => { for (let i = 0; i < 3000; i++) expect(() => { [1][i32.MAX_VALUE]; }).toThrow(); });
test("logs", () => { log(new Point(1.5, "p")); trace("traced", 2, 1, 2); console.log("out"); console.error("err"); });
test("logs a lot", () => { for (let i = 0; i < 9000; i++) console.log("line " + i.toString()); log(7); });
test("has the standard imports", () => {
  expect(Date.now()).toBeGreaterThan(1_700_000_000_000);
  expect(performance.now()).toBeGreaterThanOrEqual(0);
  expect(Math.random()).not.toBe(Math.random());
  expect(JSMath.max(JSMath.PI, 1)).toBe(Math.PI);
  expect(JSMath.sqrt(-1)).toBeNaN();
  const bytes = new Uint8Array(32);
  crypto.getRandomValues(bytes);
  expect(bytes.some((byte) => byte != 0)).toBe(true);
});
test("hoards", () => { const kept: ArrayBuffer[] = []; while (true) kept.push(new ArrayBuffer(65536)); });
todo("later");
xit("is put off", () => {});
test("after", () => { expect(new Point(1, "a" + "b")).toStrictEqual(new Point(1, "ab")); });
"#,
    )
    .file("asconfig.json", r#"{ "options": { "disable": ["nontrapping-f2i"], "importMemory": true } }"#);
    let run = agreed(project, &["--memory-max", "40"]);
    run.exits(1).counts(6, 14).says("traced").says("line 8999");
    run.failed("divides", &["division by zero", "a.spec.ts:4:", "a.spec.ts:5:"]);
    run.failed("overflows", &["integer overflow"]).failed("truncates", &["float unrepresentable"]);
    run.failed("reads", &["out of bounds", "a.spec.ts:10:"]).failed("calls nothing", &["null function"]);
    run.failed("throws", &["città 😀"]).failed("differs in 64 bits", &["18446744073709551615", "a.spec.ts:15:"]);
    run.failed("lacks an import", &["ledger"]).failed("passes a wild string", &["outside memory"]);
    run.failed("hoards", &["out of memory"]);
}

/// Where these stop is up to the engine, so only the causes must agree.
#[test]
fn timeouts_and_stack_overflows_leave_the_instance_usable() {
    let project = Project::with_spec(
        r#"class Box { constructor(public text: string, public next: Box | null = null) {} }
let going = true;
const kept = [new Box("kept")];
function dive(box: Box): i32 { return dive(new Box(box.text)) + 1; }
function plunge(depth: i32): i32 { return plunge(depth + 1) + 1; }
function babble(depth: i32): i32 { if (depth < 100_000) Date.now(); return babble(depth + 1) + 1; }
function fork(depth: i32): i32 { return depth ? fork(depth - 1) + fork(depth - 1) : 1; }
function nest(): void { expect(nest).not.toThrow(); }
throws("spins", () => { while (going) {} });
test("spins inside toThrow", () => { expect(() => { while (going) {} }).toThrow(); });
test("allocates", () => { while (going) kept[0].next = new Box("a".repeat(40), new Box("b")); });
test("fills", () => { const bytes = new Uint8Array(30_000_000); while (going) bytes.fill(1); });
test("prints", () => { while (going) console.log(""); });
test("forks", () => { fork(60); });
test("shadow stack", () => { dive(new Box("a")); });
test("native stack", () => { plunge(0); });
throws("stack under an import", () => { babble(99_000); });
throws("stack of calls from the host", () => { nest(); });
test("after", () => { __collect(); expect(kept[0].text + "!").toBe("kept!"); });
"#,
    );
    for run in on_each(project, &["--timeout", "1000"]) {
        run.exits(1).counts(3, 8).passed("after").failed("spins", &["a.spec.ts:9:"]);
        for name in ["spins", "spins inside toThrow", "allocates", "fills", "prints", "forks"] {
            run.failed(name, &["timed out after 1000 ms"]);
        }
        run.failed("shadow stack", &["stack overflow", "dive"]).failed("native stack", &["stack overflow"]);
    }
}

#[test]
fn the_heap_is_traced() {
    let project = Project::with_spec(
        r#"test("churns", () => { for (let i = 0; i < 20000; i++) i.toString(); });
@external("rtrace", "onfree") declare function onfree(block: usize): void;
test("frees what it does not have", () => { onfree(0x7000000); });
test("after", () => { expect("a" + "b").toBe("ab"); });
"#,
    )
    .file("asconfig.json", r#"{ "options": { "use": ["ASC_RTRACE=1"] } }"#);
    agreed(project, &[]).counts(2, 1).failed("frees what it does not have", &["0x7000000 was freed"]);
}

const WASI: &str = r#"import * as wasi from "@assemblyscript/wasi-shim/assembly/bindings/wasi_snapshot_preview1";
const scratch = memory.data(256, 8);
function open(path: string): i32 {
  const name = String.UTF8.encode(path);
  const error = wasi.path_open(3, 0, changetype<usize>(name), name.byteLength, 0, wasi.rights.FD_READ, 0, 0, scratch);
  return error ? -1 : load<i32>(scratch);
}
function read(descriptor: i32): string {
  store<usize>(scratch, scratch + 16);
  store<u32>(scratch + 4, 100);
  assert(wasi.fd_read(descriptor, scratch, 1, scratch + 8) == 0);
  return String.UTF8.decodeUnsafe(scratch + 16, load<u32>(scratch + 8));
}
function sleep(milliseconds: u64): void {
  memory.fill(scratch, 0, 48);
  store<u32>(scratch + 16, wasi.clockid.MONOTONIC);
  store<u64>(scratch + 24, milliseconds * 1_000_000);
  assert(wasi.poll_oneoff(scratch, scratch + 48, 1, scratch + 80) == 0 && load<u32>(scratch + 80) == 1);
}
let file = -1;
test("opens", () => { file = open("note.txt"); expect(file).toBeGreaterThan(3); });
test("prints", () => { console.log("to " + "stdout"); console.error("to " + "stderr"); });
test("has no input", () => { expect(read(0)).toBe(""); });
test("has what is granted", () => { expect(process.argv.join() + process.env.get("N")).toBe("a,b7"); });
test("stays inside", () => { expect(open("../package.json")).toBe(-1); });
test("exits", () => { process.exit(3); });
test("aborts", () => { assert(file < -1, "own " + "words"); });
test("naps", () => { const start = performance.now(); sleep(30); expect(performance.now() - start).toBeGreaterThan(29); });
test("oversleeps", () => { sleep(3_600_000); });
test("still has its file", () => { expect(read(file)).toBe("noted"); });
"#;

fn wasi_project() -> Project {
    Project::with_spec(WASI)
        .install("@assemblyscript/wasi-shim", "@assemblyscript/wasi-shim")
        .file("asconfig.json", r#"{ "extends": "./node_modules/@assemblyscript/wasi-shim/asconfig.json" }"#)
        .file("data/note.txt", "noted")
}

/// The long sleep also moves wasmtime to its optimised code, with a file open.
#[test]
fn wasi_gives_what_the_config_grants() {
    let config = r#"export default { wasi: { args: ["a", "b"], env: { N: 7 }, preopens: { "/data": "data" } } };"#;
    let run = agreed(wasi_project().file("assay.config.js", config), &["--timeout", "1500"]);
    run.counts(7, 3).failed("exits", &["exited with code 3"]).failed("aborts", &["own words"]);
    run.failed("oversleeps", &["timed out"]);
    let printed = run.test("prints").to_string();
    assert!(printed.contains("to stdout") && printed.contains("to stderr"), "{printed}");
}

#[test]
fn wasi_gives_nothing_by_itself() {
    let run = agreed(wasi_project().env("N", "7"), &["--test", "opens|prints|granted"]);
    run.counts(1, 2).passed("prints").failed("opens", &["-1"]);
    let project = wasi_project().file("assay.config.js", r#"export default { wasi: { preopens: { a: "gone" } } };"#);
    project.run(&[]).exits(1).says("gone, which is not a folder");
}

#[test]
fn an_absent_wazero_says_how_to_get_it() {
    let project = Project::with_spec("").env("ASSAY_WAZERO", "nowhere");
    project.run(&["--harness", "wazero"]).exits(3).says("npm run build:wazero");
}

/// The table makes the memory large enough for wasmtime to map saved states rather than copy them.
#[test]
fn fresh_state_covers_grown_memory_and_vectors() {
    let project = Project::with_spec(
        r#"import { describe, test, expect } from "jest";
const table = memory.data(1 << 20);
let lanes = i32x4(1, 2, 3, 4), long: i64 = -1, pages = 0;
function spoil(marks: i32): void {
  expect<i32>(i32x4.extract_lane(lanes, 3) + <i32>(long >> 40)).toBe(3);
  expect<i32>(load<i32>(table + 500_000)).toBe(marks);
  const grown = <usize>memory.grow(3) << 16;
  expect<i32>(load<i32>(grown + 70_000)).toBe(0);
  store<i32>(grown + 70_000, 9);
  store<i32>(table + 500_000, 9);
  lanes = i32x4.splat(9);
  long = 9;
}
test("first", (): void => { spoil(0); });
test("traps", (): void => { spoil(0); unreachable(); });
describe("grown", (): void => {
  store<i32>(table + 500_000, 1);
  pages = memory.grow(20) + 20;
  store<i32>((pages << 16) - 4, 5);
  for (let i = 0; i < 3; i++) {
    test("inside " + i.toString(), (): void => {
      expect<i32>(memory.size()).toBe(pages);
      expect<i32>(load<i32>((pages << 16) - 4)).toBe(5);
      store<i32>((pages << 16) - 4, 6);
      spoil(1);
    });
  }
});
test("last", (): void => { expect<i32>(memory.size()).toBeLessThan(22); spoil(0); });
"#,
    )
    .file("asconfig.json", r#"{ "options": { "enable": ["simd"] } }"#);
    agreed(project, &["--jobs", "1"]).counts(5, 1).failed("traps", &["unreachable", "a.spec.ts:15:"]);
}
