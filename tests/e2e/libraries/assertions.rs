//! Every assertion under every name, passing and failing.

use super::{Spec, check};
use crate::project::COMPILERS;

/// Arguments with which a rule holds, arguments with which it does not, and what that failure shows.
struct Rule(&'static str, &'static str, &'static str);

const TRUTHY: Rule = Rule("(\"a\")", "(\"\")", "Truthy");
const FALSY: Rule = Rule("(0)", "(40 + 2)", "42");
const TRUE: Rule = Rule("(true)", "(1 > 2)", "false");
const FALSE: Rule = Rule("(false)", "(1 < 2)", "true");
const NULLISH: Rule = Rule("<string | null>(null)", "<i32>(0)", "null");
const STRICT: Rule = Rule("<f64>(NaN, NaN)", "<i32[]>([40 + 2], [40 + 2])", "[42]");
const NOT_STRICT: Rule = Rule("<i32[]>([1], [1])", "<i32>(40 + 2, 40 + 2)", "Not 42");
const LOOSE: Rule = Rule("<i32, string>(1, \"1\")", "<i32, string>(40 + 2, \"1\")", "42");
const NOT_LOOSE: Rule = Rule("<i32, string>(1, \"2\")", "<bool, i32>(true, 1)", "Not 1");
const DEEP: Rule = Rule("<i32[]>([1], [1])", "<i32[]>([1, 2], [1, 3])", "at [1]");
const NOT_DEEP: Rule = Rule("<i32[]>([1], [2])", "<i32[]>([1], [1])", "Not [1]");
const PARTIAL: Rule = Rule("<i32[], u8[]>([1, 2], [1])", "<i32[], u8[]>([1, 2], [2])", "matching [2]");
const NOT_PARTIAL: Rule = Rule("<string, string>(\"a\", \"b\")", "<string, string>(\"ab\", \"b\")", "Not matching");
const TYPE: Rule = Rule("<bool>(true, \"boolean\")", "<i32>(1, \"string\")", "of type \"string\"");
const NOT_TYPE: Rule = Rule("<i32[]>([], \"string\")", "<f32>(1, \"number\")", "Not of type");
const THROWS: Rule = Rule("((): void => { abort(); })", "((): void => {})", "Throws");
const NOT_THROWS: Rule = Rule("((): void => {})", "((): void => { abort(\"bo\" + \"om\"); })", "boom");

impl Spec {
    /// Tries the rule under each of `names`. In `message`, `{}` stands for the first name.
    fn rule(&mut self, receiver: &str, names: &str, Rule(holds, fails, shown): Rule, message: &str) -> &mut Self {
        let message = message.replace("{}", names.split(' ').next().unwrap());
        for name in names.split(' ') {
            self.passes(&format!("{receiver}{name}{holds}"));
            self.fails(&format!("{receiver}{name}{fails}"), &[shown, &message]);
        }
        self
    }

    fn rules(mut self, receiver: &str, message: &str, rules: impl IntoIterator<Item = (&'static str, Rule)>) -> Self {
        for (names, rule) in rules {
            self.rule(receiver, names, rule, message);
        }
        self
    }
}

fn node() -> Spec {
    let head = r#"import { test } from "node:test";
        import assert from "node:assert";
        import * as loose from "node:assert";
        import { strict as inner } from "node:assert";
        import strictAssert from "node:assert/strict";
        import * as strict from "node:assert/strict";"#;
    let mut spec = Spec::new("node", "t", head);
    for receiver in ["loose.", "strict.", "t.assert."] {
        let common = [
            ("ok", TRUTHY),
            ("strictEqual", STRICT),
            ("notStrictEqual", NOT_STRICT),
            ("deepStrictEqual", DEEP),
            ("notDeepStrictEqual", NOT_DEEP),
            ("throws", THROWS),
            ("doesNotThrow", NOT_THROWS),
            ("ifError", NULLISH),
        ];
        spec = spec.rules(receiver, "{} failed", common);
        spec.fails(&format!("{receiver}fail(\"wh\" + \"y\")"), &["why"]);
    }
    for receiver in ["strict.", "inner.", "t.assert."] {
        let rules = [("equal", STRICT), ("notEqual", NOT_STRICT), ("deepEqual", DEEP), ("notDeepEqual", NOT_DEEP)];
        spec = spec.rules(receiver, "{} failed", rules);
    }
    spec.fails("assert(0, \"wh\" + \"y\")", &["why"]);
    spec.rules("loose.", "", [("equal", LOOSE), ("notEqual", NOT_LOOSE)]).rules(
        "",
        "",
        [("assert strictAssert", TRUTHY)],
    )
}

fn expect(library: &str) -> Spec {
    let mut spec = Spec::new(library, "", &format!("import {{ it as test, expect }} from {library:?};"));
    for (actual, matcher, shown) in [
        ("NaN", "toBe(NaN)", "NaN"),
        ("[1]", "toEqual([1])", "[1]"),
        ("[2]", "toStrictEqual([2])", "[2]"),
        ("\"a\"", "toBeTruthy()", "Truthy"),
        ("NaN", "toBeFalsy()", "Falsy"),
        ("<string | null>null", "toBeNull()", "null"),
        ("<string | null>null", "toBeUndefined()", "null"),
        ("0", "toBeDefined()", "Defined"),
        ("\"hello world\"", "toContain(\"world\")", "including \"world\""),
        ("[[1]]", "toContainEqual([1])", "including [1]"),
        ("\"abc\"", "toHaveLength(3)", "3"),
        ("2", "toBeGreaterThan(1)", "greater than 1"),
        ("1", "toBeLessThan(2)", "less than 2"),
        ("NaN", "toBeNaN()", "NaN"),
        ("(): void => { abort(); }", "toThrow()", "Throws"),
    ] {
        spec.passes(&format!("expect({actual}).{matcher}"));
        spec.fails(&format!("expect({actual}).not.{matcher}"), &["not.to", shown]);
    }
    spec.passes("expect([1]).not.toBe([1])").fails("expect(40 + 2).toBe(1, \"wh\" + \"y\")", &["42", "why"]);
    spec
}

fn ava() -> Spec {
    let rules = [
        ("assert", TRUTHY),
        ("truthy", TRUTHY),
        ("falsy", FALSY),
        ("true", TRUE),
        ("false", FALSE),
        ("is", STRICT),
        ("not", NOT_STRICT),
        ("deepEqual", DEEP),
        ("notDeepEqual", NOT_DEEP),
        ("like", PARTIAL),
        ("throws", THROWS),
        ("notThrows", NOT_THROWS),
    ];
    let mut spec = Spec::new("ava", "t", r#"import test from "ava";"#).rules("t.", "ava {} assertion", rules);
    spec.passes("t.pass()").fails("t.fail()", &["ava fail assertion"]);
    spec
}

fn tap() -> Spec {
    let rules = [
        ("ok", TRUTHY),
        ("notOk", FALSY),
        ("equal", STRICT),
        ("not", NOT_STRICT),
        ("same strictSame", DEEP),
        ("notSame strictNotSame", NOT_DEEP),
        ("throws", THROWS),
        ("doesNotThrow", NOT_THROWS),
        ("type", TYPE),
    ];
    let mut spec = Spec::new("tap", "t", r#"import { test } from "tap";"#).rules("t.", "tap {} assertion", rules);
    spec.rule("t.", "error", NULLISH, "").fails("t.fail()", &["tap fail assertion"]);
    spec.passes("t.plan(2, \"two\"); t.pass(\"one\"); t.equal(t.count, 1); t.end()");
    spec
}

fn tape() -> Spec {
    let rules = [
        ("ok assert true", TRUTHY),
        ("notOk notok false", FALSY),
        ("equal equals strictEqual strictEquals isEqual is", STRICT),
        ("notEqual notEquals isNotEqual doesNotEqual isInequal notStrictEqual notStrictEquals isNot not", NOT_STRICT),
        ("looseEqual looseEquals", LOOSE),
        ("notLooseEqual notLooseEquals", NOT_LOOSE),
        ("deepEqual deepEquals isEquivalent same", DEEP),
        (
            "notDeepEqual notDeepEquals notEquivalent notDeeply notSame isNotDeepEqual isNotDeeply \
             isNotEquivalent isInequivalent",
            NOT_DEEP,
        ),
        ("throws", THROWS),
        ("doesNotThrow", NOT_THROWS),
    ];
    let mut spec = Spec::new("tape", "t", r#"import test from "tape";"#).rules("t.", "tape {} assertion", rules);
    spec.rule("t.", "error ifError ifErr iferror", NULLISH, "").fails("t.fail()", &["tape fail assertion"]);
    spec.passes("t.plan(2); t.pass(); t.skip(\"later\"); t.end()");
    spec
}

fn qunit() -> Spec {
    let rules = [
        ("ok", TRUTHY),
        ("notOk", FALSY),
        ("true", TRUE),
        ("false", FALSE),
        ("equal", LOOSE),
        ("notEqual", NOT_LOOSE),
        ("strictEqual", STRICT),
        ("notStrictEqual", NOT_STRICT),
        ("deepEqual", DEEP),
        ("notDeepEqual", NOT_DEEP),
        ("throws", THROWS),
    ];
    let mut spec = Spec::new("qunit", "a", r#"import { test } from "qunit";"#).rules("a.", "QUnit {} assertion", rules);
    spec.fails("a.true(1)", &["QUnit true assertion"]).fails("a.false(0)", &["QUnit false assertion"]);
    spec.passes("a.expect(3); a.step(\"x\"); a.verifySteps([\"x\"]); a.verifySteps([])");
    spec.fails("a.step(\"x\"); a.verifySteps([\"y\"])", &["QUnit verifySteps assertion", "at [0]"]);
    spec
}

fn uvu() -> Spec {
    let mut spec = Spec::new("uvu", "", r#"import { test } from "uvu"; import * as assert from "uvu/assert";"#);
    let instance = Rule("<i32[]>([], idof<i32[]>())", "<i32[] | null>(null, idof<i32[]>())", "null");
    let not_instance = Rule("<i32>(1, idof<string>())", "<string>(\"a\", idof<string>())", "Not of class");
    for (names, rule, message) in [
        ("ok", TRUTHY, "Expected value to be truthy"),
        ("is", STRICT, "Expected values to be strictly equal"),
        ("is.not not", NOT_STRICT, "Expected values not to be strictly equal"),
        ("equal", DEEP, "Expected values to be deeply equal"),
        ("not.equal", NOT_DEEP, "Expected values not to be deeply equal"),
        ("match", PARTIAL, "uvu assert {} mismatch"),
        ("not.match", NOT_PARTIAL, "uvu assert {} mismatch"),
        ("type", TYPE, "uvu assert {} mismatch"),
        ("not.type", NOT_TYPE, "uvu assert {} mismatch"),
        ("instance", instance, "uvu assert {} mismatch"),
        ("not.instance", not_instance, "uvu assert {} mismatch"),
        ("throws", THROWS, "Expected function to throw"),
        ("not.throws", NOT_THROWS, "Expected function not to throw"),
    ] {
        spec.rule("assert.", names, rule, message);
    }
    spec.fails("assert.unreachable()", &["unreachable failed"]);
    spec.fails("assert.throws((): void => { assert.is(40 + 2, 1); })", &["is failed", "42"]);
    spec.passes("assert.throws((): void => { expect(1).toBe(2); })");
    spec.passes("const e = new assert.Assertion(null, \"is\"); assert.is(e.name + e.code + e.message + e.operator, \"AssertionERR_ASSERTIONis\")");
    spec
}

pub fn specs() -> [Spec; 9] {
    [node(), expect("jest"), expect("vitest"), expect("jasmine"), ava(), tap(), tape(), qunit(), uvu()]
}

#[test]
fn every_assertion_passes_and_fails_on_every_compiler() {
    for compiler in COMPILERS {
        check(compiler, &specs()).never("not.not");
    }
}
