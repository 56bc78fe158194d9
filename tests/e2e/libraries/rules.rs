//! The rules of comparison, on the values where they are easy to get wrong.

use super::{Spec, check};
use crate::project::{COMPILERS, Project};

const HEAD: &str = r#"
import { deepStrictEqual as deep, notDeepStrictEqual as notDeep, notStrictEqual, equal, notEqual } from "node:assert";
import { expect as jest } from "jest";
import { match, not } from "uvu/assert";
interface Pet { legs(): i32; }
class Animal implements Pet { constructor(private name: string) {} legs(): i32 { return 4; } }
class Dog extends Animal {}
class Cat extends Animal { lives: i32 = 9; }
class Pack extends Set<i32> implements Pet { constructor(member: i32) { super(); this.add(member); } legs(): i32 { return 0; } }
class Herd extends Array<i32> implements Pet { constructor(member: i32) { super(); this.push(member); } legs(): i32 { return 0; } }
class Cache extends Map<string, i32> { constructor(public limit: i32) { super(); } }
class Signed { constructor(public x: i32) {} get negated(): Signed { return new Signed(-this.x); } get all(): Signed[] { return [new Signed(0)]; } }
class Listener { constructor(public callback: (() => i32) | null) {} }
function one(): i32 { return 1; }
class Keyed {
  constructor(public key: i32, public note: string) {}
  @operator("==") same(other: Keyed): bool { return this.key == other.key; }
}
class Rounded {
  constructor(public value: f64) {}
  __asHarnessStrictEquals(other: usize): bool { return Math.round(this.value) == Math.round(changetype<Rounded>(other).value); }
}
class Tagged extends Rounded { constructor(value: f64, public tag: i32) { super(value); } }
class Ring { next: Ring | null; constructor(public name: string) { this.next = this; } }
@unmanaged class Raw { constructor(public x: i32) {} }
@unmanaged class Handle {}
function set<T>(items: T[]): Set<T> { const all = new Set<T>(); for (let i = 0; i < items.length; i++) all.add(items[i]); return all; }
function map(keys: string[]): Map<string, i32> { const all = new Map<string, i32>(); for (let i = 0; i < keys.length; i++) all.set(keys[i], keys[i].length); return all; }
function floats(value: f32): Float32Array { const all = new Float32Array(1); all[0] = value; return all; }
function view(value: f32): DataView { return new DataView(floats(value).buffer); }
"#;

const PASSING: &[&str] = &[
    r#"deep<Animal>(new Dog("a"), new Dog("a")); notDeep<Animal>(new Dog("a"), new Dog("b"))"#,
    r#"deep<Pet>(new Cat("a"), new Cat("a")); notDeep<Pet>(new Cat("a"), new Cat("b")); notDeep<Pet>(new Cat("a"), new Dog("a"))"#,
    r#"notDeep(new Keyed(1, "a"), new Keyed(1, "b")); notStrictEqual(new Keyed(1, "a"), new Keyed(1, "a"))"#,
    r#"expect([new Keyed(1, "a")]).toStrictEqual([new Keyed(1, "b")])"#,
    "deep<Pet>(new Pack(1), new Pack(1)); notDeep<Pet>(new Pack(1), new Pack(2)); notDeep<Pet>(new Herd(1), new Herd(2))",
    "deep(new Listener(one), new Listener(one)); notDeep(new Listener(one), new Listener(null))",
    "deep([new Rounded(1.1)], [new Rounded(0.9)]); notDeep(new Rounded(1), new Rounded(2))",
    "deep(new Tagged(1.1, 1), new Tagged(0.9, 1)); notDeep(new Tagged(1, 1), new Tagged(1, 2))",
    "deep(new Raw(1), new Raw(1)); notDeep(new Raw(1), new Raw(2)); notDeep(changetype<Handle>(8), changetype<Handle>(16))",
    r#"deep(new Ring("a"), new Ring("a")); notDeep(new Ring("a"), new Ring("b"))"#,
    r#"deep(set([1, 2]), set([2, 1])); deep(map(["a", "bb"]), map(["bb", "a"])); notDeep(set([1]), set([2]))"#,
    r#"deep(new Date(5), new Date(5)); notDeep(new Date(5), new Date(6))"#,
    r#"deep(new Error("a"), new Error("a")); notDeep(new Error("a"), new Error("b"))"#,
    "notDeep(floats(0), floats(-0.0)); deep([0.0], [-0.0]); deep(view(1), view(1)); notDeep(view(1), view(2))",
    "deep<ArrayBufferView>(floats(1), floats(1)); notDeep<ArrayBufferView>(floats(1), floats(2)); notDeep<ArrayBufferView>(floats(0), new Int32Array(1))",
    "match<ArrayBufferView, Float32Array>(floats(1), floats(1)); not.match<f32[], ArrayBufferView>([1], floats(1))",
    r#"deep<Object>(changetype<Object>(new Dog("a")), changetype<Object>(new Dog("a")))"#,
    r#"notDeep<Object>(changetype<Object>(new Dog("a")), changetype<Object>(new Animal("a")))"#,
    r#"equal(12, " 12 "); equal("0x10", 16); equal("", false); equal("-1.5e1", -15); equal(NaN, <f32>NaN); equal("Infinity", Infinity)"#,
    r#"notEqual(12, "12abc"); notEqual("1e", 1); notEqual(".", 0); notEqual("NaN", NaN); notEqual("0xg", 0); notEqual<string | null, i32>(null, 0)"#,
    "notEqual<i64, i64>(9007199254740993, 9007199254740992); notEqual<f64, i64>(9007199254740992, 9007199254740993)",
    r#"notEqual<u64, i64>(u64.MAX_VALUE, -1); equal<u64, string>(u64.MAX_VALUE, "18446744073709551615"); notEqual<i64, string>(9007199254740993, "9007199254740992")"#,
    r#"match(new Ring("abc"), new Ring("b")); not.match(new Ring("b"), new Ring("abc")); not.match<Animal, Animal>(new Dog("a"), new Animal("a"))"#,
    r#"match<Animal, Dog>(new Dog("ab"), new Dog("a")); match<i64, u8>(1, 1); not.match<i32, f64>(1, 1); not.match<bool, i32>(true, 1); not.match("1", 1)"#,
    r#"match(set(["ab", "a"]), set(["a", "ab"])); not.match(set(["ab", "c"]), set(["a", "b"])); match(map(["a", "bb"]), map(["bb"]))"#,
    "match(floats(1), floats(1)); not.match(floats(1), new Float32Array(0)); not.match([1], [1, 2]); not.match(set([1]), [1])",
    r#"jest(map(["a"])).toContain("a"); jest(set([[1]])).not.toContain([1]); jest(set([[1]])).toContainEqual([1]); jest(floats(0.1)).toContain(0.1)"#,
    "jest<u8[]>([1]).not.toContain(257); jest([NaN]).toContain(NaN); jest(set([1])).toHaveLength(1); jest<string | null>(null).not.toHaveLength(0)",
    r#"jest<Array<string | null>>(["a", null]).toContain<string | null>(null); jest<Animal[]>([new Dog("a")]).toContainEqual(new Dog("a"))"#,
    r#"jest<Array<string | null>>(["a", null]).toContain(null); jest(["a"]).not.toContain(null)"#,
    r#"const dog = new Dog("a"); jest([dog]).toContain<Pet>(dog); jest([dog]).toContainEqual<Animal>(new Dog("a")); jest([dog]).not.toContainEqual<Animal>(new Cat("a"))"#,
    "deep(new Cache(1), new Cache(1)); notDeep(new Cache(1), new Cache(2)); notDeep(new Pack(1), new Pack(2)); notDeep<Map<string, i32>>(new Cache(1), map([]))",
    r#"equal(-16, "-0x10"); notEqual(16, "-0x10"); notEqual<i64, f64>(i64.MAX_VALUE, 2.0 ** 63); notEqual<f64, u64>(2.0 ** 64, u64.MAX_VALUE)"#,
];

#[test]
fn rules_hold_on_every_compiler() {
    let mut spec = Spec::new("rules", "", HEAD);
    for statement in PASSING {
        spec.passes(statement);
    }
    let classes = ["Dog {name: \"a\"}", "Cat {name: \"a\", lives: 9}", "different classes"];
    spec.fails(r#"deep<Animal>(new Dog("a"), new Cat("a"))"#, &classes);
    spec.fails(r#"expect<Pet>(new Dog("a")).toStrictEqual(new Cat("a"))"#, &classes);
    spec.fails("expect(new Listener(null)).toStrictEqual(new Listener(one))", &["callback", "[Function", "null"]);
    spec.fails("deep(view(1), view(2))", &["at [2]"]);
    spec.fails("expect<ArrayBufferView>(floats(1)).toStrictEqual(floats(2))", &["at [2]"]);
    spec.fails("expect(new Signed(40 + 2)).toBe(new Signed(7))", &["at .x", "42"]);
    let specs = [spec];
    for compiler in COMPILERS {
        check(compiler, &specs);
    }
}

#[test]
fn an_item_that_no_element_could_be_does_not_compile() {
    let spec = r#"import { expect, test } from "jest";
        test("rows", () => { expect<u8[][]>([[1]]).not.toContainEqual([1]); });"#;
    Project::with_spec(spec).run(&[]).exits(2).says("Array<u8>");
}
