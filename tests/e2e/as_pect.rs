//! What as-pect's users rely on beyond its matchers: its command line, its order of running and its leniency.

use crate::project::{COMPILERS, Project};

#[test]
fn usage_errors_have_as_pects_words_and_the_last_flag_wins() {
    let project = Project::with_spec("test('a', () => { expect(chosen()).toBe(2); });")
        .file("one.ts", "@global export function chosen(): i32 { return 1; }")
        .file("two.ts", "@global export function chosen(): i32 { return 2; }");
    for (arguments, complaint) in [
        (&["--bogus"][..], "error: unknown option '--bogus'"),
        (&["-t"], "error: option '-t, --test <regex>' argument missing"),
        (&["--memory-size"], "error: option '--memory-size <pages>' argument missing"),
        (&["-g", "("], "--group"),
        (&["--memory-size=-1"], "--memory-size"),
        (&["--memory-size", "20", "--memory-max", "10"], "--memory-max must be at least --memory-size"),
        (&["-c", "gone.js"], "gone.js"),
        (&["-a", "gone.json"], "gone.json"),
    ] {
        assert_eq!(project.call(&[&["asp"], arguments].concat()).exits(1).says(complaint).stdout, "");
    }
    project.call(&["asp", "-d", "spec", "-d", "other", "-i", "one.ts", "--include=two.ts"]).exits(0).says("1 / 1");
    project.call(&["asp", "--init"]).says("[Log] Creating folder: ./assembly/__tests__/");
}

#[test]
fn a_failed_expect_under_the_wasi_shim_ends_one_test_and_the_config_may_ask_for_binaries() {
    let project = Project::with_spec("test('wrong', () => { expect(40 + 1).toBe(42); }); test('after', () => {});")
        .install("@assemblyscript/wasi-shim", "@assemblyscript/wasi-shim")
        .file("asconfig.json", r#"{ "extends": "./node_modules/@assemblyscript/wasi-shim/asconfig.json" }"#)
        .file("as-pect.config.js", "export default { entries: ['*.ts'], wasi: {}, outputBinary: true };");
    let run = project.call(&["asp", "--summary", "--verbose"]);
    run.exits(1).says("Pass: 1 / 2").says("[Actual]  : 41").never("[Success]");
    assert!(project.has("a.spec.wasm") && project.has("a.spec.wat"));
}

#[test]
fn hooks_and_bodies_run_in_as_pects_order() {
    let project = Project::with_spec(
        r#"let steps = "";
function note(step: string): void { steps += step + " "; }
beforeAll(() => { note("start"); });
beforeEach(() => { note("("); });
afterEach(() => { note(")"); });
afterAll(() => { log(steps); });
it("first", () => { note("first"); it("nested", () => { note("nested"); }); });
describe("group", () => {
  note("body");
  it("fails", () => { note("fails"); unreachable(); });
  beforeEach(() => { note("["); });
  beforeEach(() => { note("{"); });
  afterEach(() => { note("]"); });
  afterAll(() => { note("done"); });
  xit("never", () => { note("never"); });
});
describe("empty", () => { beforeAll(() => { note("empty"); }); });
throws("negated", () => { it("abandoned", () => { note("abandoned"); }); unreachable(); }, "not compared");
describe();"#,
    );
    let run = project.call(&["asp", "--verbose"]);
    run.says("start ( first ( nested ) ) body ( [ { fails ] ) done empty ( ) ");
    run.exits(1).says("[Tests]: 3 / 4").says("[Todo]: never");
}

#[test]
fn files_that_share_javascript_state_run_in_order_in_one_process() {
    let config = "let turn = 0; export default { imports: { host: { turn: () => turn++ } } };";
    let project = Project::new().file("assay.config.js", config);
    for turn in 0..6 {
        // Later files take longer, and long files would start first.
        let wait = format!("for (const end = Date.now() + {turn} * 20; Date.now() < end;) {{}}");
        let spec = format!("test('turn {turn}', () => {{ expect(turn()).toBe({turn}); {wait} }});");
        project.write(
            &format!("{turn}.spec.ts"),
            format!("@external('host', 'turn') declare function turn(): i32;\n{spec}"),
        );
    }
    project.run(&[]).exits(0).counts(6, 0);
    project.edit("0.spec.ts", "turn 0", "edited");
    project.run(&[]).exits(0).counts(6, 0).says("5 from the cache");
}

#[test]
fn odd_code_that_as_pect_accepts_is_accepted() {
    let spec = r#"
import { expect, Expectation } from "@as-pect/assembly/assembly/internal/Expectation";
import { it } from "./node_modules/@as-pect/assembly/assembly/internal/Test";

function nameof(id: i32): i32 { return id; }
class Base { id: i32 = nameof(1); }
class Derived extends Base {}
class Loose { @operator("==") matches(other: Loose): i32 { return 2; } }
class Own<T> extends Expectation<T> {
  constructor(actual: T) { super(actual); }
  fail(): void { this.not.toBe(this.actual); }
}

it("a buffer under changetype", () => {
  const bytes: StaticArray<u8> = [1, 2];
  expect(changetype<ArrayBuffer>(bytes)).toStrictEqual(changetype<ArrayBuffer>(bytes).slice());
  expect<Object>(bytes).not.toStrictEqual(changetype<ArrayBuffer>(bytes).slice());
});
it("a builtin's name in use", () => { expect(new Derived()).toStrictEqual(new Derived()); });
it("an overload that gives a number", () => { expect(new Loose()).toBe(new Loose()); expect(new Loose()).toStrictEqual(new Loose()); });
throws("a subclass of Expectation", () => { new Own<i32>(1).fail(); });
it("twins", () => { expect(new Base()).toBe(new Base()); });
"#;
    for compiler in COMPILERS {
        let project = Project::with_compiler(compiler).file("a.spec.ts", spec);
        project.run(&[]).counts(4, 1).failed("twins", &["Serializes to same value."]);
        project.call(&["asp"]).says("Serializes to same value.");
    }
}

/// Such projects grow the memory at the start, because their unsafe code would not survive a collection.
#[test]
fn the_incremental_runtime_decides_by_itself_when_to_collect() {
    let project = Project::with_spec(
        r#"let finalized = 0;
@global function __finalize(address: usize): void { finalized++; }
test("litters", () => { new ArrayBuffer(8); });
test("nothing was collected", () => { expect(finalized).toBe(0); });"#,
    );
    let with = |options: &str, arguments: &[&str]| {
        project.write("asconfig.json", format!(r#"{{ "options": {{ "initialMemory": 64, {options} }} }}"#));
        project.run(arguments)
    };
    with(r#""runtime": "incremental""#, &[]).counts(2, 0);
    with(r#""runtime": "incremental""#, &["--memory-max", "100"]).failed("nothing was collected", &["toBe"]);
    with(r#""runtime": "minimal""#, &[]).failed("nothing was collected", &["toBe"]);
}

#[test]
fn guards_fail_with_or_without_not_and_say_why() {
    let project = Project::with_spec(
        r#"test("snapshot", () => { expect(1).not.toMatchSnapshot(); });
test("length", () => { expect<i32[] | null>(null).not.toHaveLength(1); });
test("member", () => { expect<i32[] | null>(null).not.toInclude(1); });
test("order", () => { expect(1.0).not.toBeLessThan(NaN); });
test("close", () => { expect(1.0).not.toBeCloseTo(Infinity); });
test("bare assert", () => { assert(false); });
throws("own words", () => {}, "should " + "throw");
test("a null function", () => { expect<(() => void) | null>(null).toMatchSnapshot(); });"#,
    );
    let run = project.run(&[]);
    run.counts(1, 7).failed("snapshot", &["Snapshots cannot be negated."]).failed("own words", &["should throw"]);
    run.failed("length", &["must not be null"]).failed("member", &["must not be null"]);
    run.failed("order", &["expected value is NaN"]).failed("close", &["expected value must be finite"]);
    run.failed("bare assert", &["Error in a.spec.ts:6:"]);
    assert!(project.read("__snapshots__/a.spec.snap").contains("`[Function 0: null]`"));
}
