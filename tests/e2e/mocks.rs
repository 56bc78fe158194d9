//! Mocks reach every caller, last as long as they should, and are never ignored.

use crate::project::{COMPILERS, Project};

const SHOP: &str = r#"@external("market", "quote") export declare function quote(id: i32): i64;
@external("market", "announce") export declare function announce(text: string): void;
export function tax(): i32 { return 2; }
export function twin(): i32 { return 2; }
export function price(id: i32): i64 { return quote(id) + tax(); }
export function label(name: string, mark: string = "!".repeat(2)): string { return name + mark; }
export function depth(n: i32): i32 { return n ? depth(n - 1) + 1 : 0; }
@inline export function fee(): i32 { return 3; }
@inline export function duty(): i32 { return 4; }
export function costs(): i32 { return fee() + duty(); }
export const rate = (): f64 => 0.5;
export class Till { static open(): bool { return true; } total(): i32 { return 1; } }
"#;

const SPEC: &str = r#"import { callCount, mock, spy } from "assay";
import { announce, costs, depth, duty, fee, label, price, quote, rate, tax, Till, twin } from "./shop";
@external("market", "quote") declare function sameQuote(id: i32): i64;
@external("market", "alarm") declare function alarm(level: i32 = 3): i32;
mock(rate, (): f64 => 0.25);

test("imports", () => {
  mock(quote, (id: i32): i64 => <i64>id << 40);
  mock(announce, (text: string): void => { expect(text).toBe("ab"); });
  announce("a" + "b");
  expect(price(1) + price(2)).toBe((<i64>3 << 40) + 4);
  expect(callCount(quote) * 10 + callCount(announce)).toBe(21);
});
test("another declaration", () => { mock(sameQuote, (id: i32): i64 => 7); expect(price(1)).toBe(9); });
test("both declarations", () => {
  mock(sameQuote, (id: i32): i64 => 7); mock(quote, (id: i32): i64 => 8);
  expect(quote(1) + sameQuote(1)).toBe(16); expect(callCount(sameQuote)).toBe(2);
});
test("import with defaults", () => { mock(alarm, (level: i32): i32 => level + 1); const value = alarm; expect(alarm() + value()).toBe(8); });
test("unmocked import", () => { price(1); });
test("look-alike", () => { mock(tax, (): i32 => 5); expect(tax() * 10 + twin()).toBe(52); });
test("defaults", () => {
  mock(label, (name: string, mark: string): string => mark + name);
  expect(label("a") + label("b", "?")).toBe("!!a?b");
});
test("recursion", () => { spy(depth); expect(depth(3)).toBe(3); expect(callCount(depth)).toBe(4); });
test("inline", () => { mock(fee, (): i32 => 30); expect(costs()).toBe(34); });
test("standard library", () => { mock(Date.now, (): i64 => 12); expect(Date.now()).toBe(12); });
test("static", () => { mock(Till.open, (): bool => false); expect(Till.open()).toBe(false); });
test("traps", () => { mock(tax, (): i32 => 6); unreachable(); });
describe("group", () => {
  beforeAll(() => { mock(tax, (): i32 => 7); });
  test("overrides", () => { mock(tax, () => 8); expect(tax()).toBe(8); });
  test("inherits", () => { expect(tax()).toBe(7); });
  afterAll(() => { expect(tax()).toBe(7); });
});
describe("each", () => {
  beforeEach(() => { expect(tax()).toBe(2); mock(tax, (): i32 => 9); });
  afterEach(() => { expect(callCount(tax)).toBe(1); });
  test("first", () => { expect(tax()).toBe(9); });
  test("second", () => { expect(tax()).toBe(9); });
});
test("restored", () => { expect(tax()).toBe(2); expect(rate()).toBe(0.25); });
test("hidden inline", () => { const hidden = duty; mock(hidden, (): i32 => 0); });
test("method", () => { const total = new Till().total; spy(total); });
throws("uncounted", () => { callCount(twin); });
"#;

fn check(project: Project, arguments: &[&str]) {
    let run = project.file("a.spec.ts", SPEC).file("shop.ts", SHOP).run(arguments);
    run.exits(1).counts(15, 5).failed("traps", &["unreachable"]);
    run.failed("unmocked import", &["\"quote\"", "\"market\""]);
    run.failed("hidden inline", &["`duty` cannot be mocked", "inlined"]);
    run.failed("method", &["`Till#total` cannot be mocked", "method"]);
    run.failed("uncounted", &["`twin` are not counted"]);
}

#[test]
fn every_compiler_redirects_or_refuses() {
    for compiler in COMPILERS {
        check(Project::with_compiler(compiler), &[]);
    }
}

#[test]
fn the_optimiser_hides_no_call() {
    check(Project::new().file("asconfig.json", r#"{ "options": { "optimizeLevel": 3 } }"#), &[]);
}

#[test]
fn they_work_with_coverage_on_saved_states_in_another_process() {
    check(Project::new(), &["--coverage", "--isolate", "--harness", "js"]);
}

#[test]
fn they_work_in_the_tests_of_a_library() {
    let spec = r#"import { callCount, mock } from "assay";
import { strictEqual } from "node:assert";
import { before, test } from "node:test";
import { price, quote, tax } from "./shop";
before(() => { mock(quote, () => 1); });
test("mocks", (t) => { mock(tax, () => 5); strictEqual<i64>(price(1), 6); t.test("inherits", () => { strictEqual(tax(), 5); }); });
test("restored", () => { strictEqual<i64>(price(1), 3); strictEqual(callCount(quote), 1); });
"#;
    Project::with_spec(spec).file("shop.ts", SHOP).run(&[]).exits(0).counts(3, 0);
}

#[test]
fn what_is_no_function_at_run_time_does_not_compile() {
    let spec = r#"import { mock } from "assay";
import { tax, Till } from "./shop";
function same<T>(value: T): T { return value; }
mock(same, (value: i32): i32 => 1);
mock(unreachable, (): void => {});
mock(new Till().total, (): i32 => 1);
mock(tax, (): f64 => 1.5);
"#;
    let run = Project::with_spec(spec).file("shop.ts", SHOP).run(&[]);
    run.exits(2).says("`same` cannot be mocked: it is generic").says("`unreachable` cannot be mocked: it is built in");
    run.says("`total` cannot be mocked: it is a method").says("'f64' is not assignable to type 'i32'");
}
