//! Every way to declare a test, a suite or a hook, and what contexts say.

use crate::project::{COMPILERS, Project};

/// What a way of declaring must do with a body.
#[derive(Clone, Copy)]
pub enum Effect {
    Runs,
    Focuses,
    Skips,
    Todo,
    Inverts,
}
use Effect::{Focuses, Inverts, Runs, Skips, Todo};

/// A library, its ways to declare a test, and its ways to declare a suite. The first way of each is the plain one.
type Ways = (&'static str, &'static [(Effect, &'static str)], &'static [(Effect, &'static str)]);

const WAYS: &[Ways] = &[
    (
        "as-harness",
        &[
            (Runs, "test it test.sequential it.sequential"),
            (Focuses, "test.only it.only"),
            (Skips, "test.skip it.skip"),
            (Todo, "test.todo it.todo"),
            (Inverts, "test.expectFailure test.fails it.expectFailure it.fails"),
        ],
        &[
            (Runs, "describe suite sequential describe.sequential suite.sequential describe.todo"),
            (Focuses, "describe.only suite.only"),
            (Skips, "describe.skip suite.skip"),
        ],
    ),
    (
        "node:test",
        &[
            (Runs, "test it"),
            (Focuses, "only test.only it.only"),
            (Skips, "skip test.skip"),
            (Todo, "todo test.todo"),
            (Inverts, "expectFailure test.expectFailure"),
        ],
        &[(Runs, "describe suite suite.expectFailure suite.todo"), (Focuses, "suite.only"), (Skips, "suite.skip")],
    ),
    (
        "jest",
        &[(Runs, "test it"), (Focuses, "fit test.only"), (Skips, "xit xtest it.skip"), (Todo, "test.todo")],
        &[(Runs, "describe"), (Focuses, "fdescribe describe.only"), (Skips, "xdescribe describe.skip")],
    ),
    (
        "vitest",
        &[
            (Runs, "test it it.concurrent it.sequential it.skipIf(false) it.runIf(true)"),
            (Skips, "test.skipIf(true) test.runIf(false)"),
            (Inverts, "test.fails"),
        ],
        &[
            (Runs, "describe suite suite.concurrent suite.skipIf(false) suite.runIf(true)"),
            (Skips, "describe.skipIf(true) describe.runIf(false)"),
        ],
    ),
    (
        "mocha",
        &[(Runs, "it specify"), (Focuses, "specify.only"), (Skips, "xit xspecify specify.skip")],
        &[(Runs, "describe context"), (Focuses, "context.only"), (Skips, "xdescribe xcontext context.skip")],
    ),
    (
        "jasmine",
        &[(Runs, "it"), (Focuses, "fit"), (Skips, "xit")],
        &[(Runs, "describe"), (Focuses, "fdescribe"), (Skips, "xdescribe")],
    ),
    (
        "ava",
        &[
            (Runs, "test test.serial"),
            (Focuses, "test.only test.serial.only"),
            (Skips, "test.skip test.serial.skip test.failing.skip test.serial.failing.skip"),
            (Inverts, "test.failing test.serial.failing test.failing.only test.serial.failing.only"),
        ],
        &[],
    ),
    (
        "tap",
        &[
            (Runs, "test default.test"),
            (Focuses, "only default.only"),
            (Skips, "skip default.skip"),
            (Todo, "todo default.todo"),
        ],
        &[],
    ),
    ("tape", &[(Runs, "default"), (Focuses, "default.only"), (Skips, "default.skip")], &[]),
    (
        "qunit",
        &[
            (Runs, "test default.test"),
            (Focuses, "test.only default.only"),
            (Skips, "test.skip default.skip"),
            (Inverts, "test.todo default.todo"),
        ],
        &[(Runs, "module default.module"), (Focuses, "module.only"), (Skips, "module.skip"), (Inverts, "module.todo")],
    ),
    ("uvu", &[(Runs, "test"), (Focuses, "test.only"), (Skips, "test.skip")], &[]),
];

/// All the libraries are in one file. Each way declares a test that throws, in a suite of its own beside a sibling.
pub fn ways() -> (String, Vec<(String, Effect, bool)>) {
    let mut source = String::from("import { describe as group, test as plain } from \"node:test\";\n");
    let mut expected = Vec::new();
    for (index, (library, tests, suites)) in WAYS.iter().enumerate() {
        source += &format!("import * as lib{index} from {library:?};\n");
        let ways = |list: &'static [(Effect, &str)], is_suite| {
            list.iter().flat_map(move |(effect, names)| names.split(' ').map(move |way| (*effect, way, is_suite)))
        };
        for (effect, way, is_suite) in ways(tests, false).chain(ways(suites, true)) {
            let name = format!("{library} {way}");
            let body = if is_suite { format!("plain({name:?}, () => {{ abort(); }});") } else { "abort();".into() };
            let own_name = if is_suite { "suite" } else { &name };
            source += &format!(
                "group(\"\", () => {{ lib{index}.{way}({own_name:?}, () => {{ {body} }}); plain(\"{name} sibling\"); }});\n"
            );
            expected.push((name, effect, is_suite));
        }
    }
    (source, expected)
}

#[test]
fn every_way_to_declare_has_its_effect() {
    let (source, expected) = ways();
    for compiler in COMPILERS {
        let run = Project::with_compiler(compiler).file("a.spec.ts", &source).run(&[]);
        let status = |name: &str| run.tests.iter().find(|test| test["name"] == name).map(|test| &test["status"]);
        for (name, effect, is_suite) in &expected {
            match effect {
                Skips if *is_suite => assert_eq!(status(name), None, "{name}"),
                Runs | Focuses => drop(run.failed(name, &["abort"])),
                Skips => drop(run.skipped(name)),
                Todo => drop(run.has_status(name, "pending")),
                Inverts => drop(run.passed(name)),
            }
            let focuses = matches!(effect, Focuses) || name.ends_with(".only");
            let sibling_ran = status(&format!("{name} sibling")).is_some_and(|status| status == "passed");
            assert_eq!(sibling_ran, !focuses, "{name}\n{}", run.output);
        }
    }
}

/// For each library, its four hooks in the order in which they run.
const HOOKS: &[(&str, &str)] = &[
    ("as-harness", "beforeAll beforeEach afterEach afterAll"),
    ("node:test", "before beforeEach afterEach after"),
    ("jest", "beforeAll beforeEach afterEach afterAll"),
    ("vitest", "beforeAll beforeEach afterEach afterAll"),
    ("mocha", "before beforeEach afterEach after"),
    ("jasmine", "beforeAll beforeEach afterEach afterAll"),
    ("ava", "test.before test.beforeEach test.afterEach test.after"),
    ("ava", "test.serial.before test.serial.beforeEach test.serial.afterEach test.serial.after"),
    ("ava", "test.before test.beforeEach test.afterEach.always test.after.always"),
    ("ava", "test.before test.beforeEach test.serial.afterEach.always test.serial.after.always"),
    ("tap", "before beforeEach afterEach after"),
    ("tap", "default.before default.beforeEach default.afterEach default.after"),
    ("qunit", "sharedNestedHooks.before default.hooks.beforeEach sharedGlobalHooks.afterEach sharedNestedHooks.after"),
    ("uvu", "test.before test.before.each test.after.each test.after"),
];

pub fn hooks() -> String {
    let mut source = String::from("import { describe, test } from \"node:test\";\nlet order = \"\";\n");
    for (index, (library, hooks)) in HOOKS.iter().enumerate() {
        source += &format!("import * as lib{index} from {library:?};\ndescribe(\"\", () => {{\n");
        for (turn, hook) in hooks.split(' ').enumerate().collect::<Vec<_>>().into_iter().rev() {
            let last = if turn == 3 { "abort(order);" } else { "" };
            source += &format!("lib{index}.{hook}(() => {{ order += \"{turn}\"; {last} }});\n");
            if *library == "ava" {
                source += &format!("lib{index}.{hook}.skip(() => {{ order += \"skipped\"; }});\n");
            }
        }
        source += &format!("test(\"{index}\", () => {{ order += \"-\"; }});\n}});\n");
    }
    source
}

#[test]
fn every_hook_runs_in_its_turn() {
    let run = Project::with_spec(&hooks()).run(&[]);
    for index in 0..HOOKS.len() {
        run.failed(&index.to_string(), &["01-23"]);
    }
}

pub const CONTEXTS: &str = r#"
import { describe, test, AssertionFacade, HookFn, HookOptions, SuiteContext, SuiteFn, SuiteOptions, TestContext,
  TestDeclaration, TestFn, TestOptions } from "as-harness";
import { test as eager, Expectation, NegatedExpectation, expect } from "jest";
import { assertType, ModuleContext, ModuleHookFn } from "vitest";
import { it as specify } from "mocha";
import { fail, Matchers, NegatedMatchers } from "jasmine";
import ava from "ava";
import { ContextBox, ExecutionContext, Meta, sharedContextBox, sharedExecutionContext, sharedMeta } from "ava";
import { test as tap, sharedTapTest, TeardownFn, Test } from "tap";
import tape from "tape";
import { sharedTapeContext, TestContext as TapeContext } from "tape";
import { test as qunit, module, Assert, GlobalHooks, ModuleFn, NestedHooks, sharedAssert } from "qunit";
import { exec, suite, test as uvu, sharedTestContext, TestContext as UvuContext, UvuSuite } from "uvu";

const outer: SuiteFn = (s: SuiteContext): void => {
  expect(s.name + s.fullName + s.filePath + s.signal.toString()).toBe("outerouter0");
  s.inBand(); s.bail(false); s.continueOnFailure();
  const body: TestFn = (t: TestContext): void => {
    const facade: AssertionFacade = t.assert;
    t.plan(3);
    facade.equal(t.fullName, "outer > common");
    facade.deepEqual([t.attempt, t.workerId, <i32>t.error, <i32>t.passed], [1, 0, 0, 0]);
    const hook: HookFn = (t) => { t.assert.ok(t.passed); };
    t.after(hook);
    t.diagnostic("a remark");
  };
  const handle: TestDeclaration = test("common", body);
  test("dependent", () => {}).dependsOn(handle).inBand().bail().continueOnFailure();
};
describe("outer", outer);
let order = "";
test("parent", (t) => {
  t.before(() => { order += "a"; }); t.beforeEach(() => { order += "b"; });
  t.afterEach((t) => { if (order.length) t.assert.equal(order, "abc"); });
  t.test("left out", () => {});
  t.runOnly(true);
  t.test("child", (t) => { t.assert.equal(order, "ab"); order += "c"; });
});
test("skips itself", (t) => { t.skip(); });
test("is todo", (t) => { t.todo(); });
test("pending"); specify("pending in mocha"); eager("empty"); qunit.todo("pending in qunit"); ava.todo("pending in ava");
ava.serial.todo("pending in turn");
test("types", (t: ModuleContext) => {
  const positive: Expectation<i32> = expect(1), negative: NegatedExpectation<i32> = positive.not;
  const matchers: Matchers<i32> = positive, negated: NegatedMatchers<i32> = negative;
  negated.toBe(2);
  assertType<ModuleHookFn | null>(null);
  expect(new TestOptions()).toBeDefined(); expect(new SuiteOptions()).toBeDefined(); expect(new HookOptions()).toBeDefined();
});
test("jasmine fails", () => { fail("wh" + "y"); });
ava("ava", (t: ExecutionContext) => {
  const box: ContextBox = t.context, meta: Meta = ava.meta;
  t.false(box.isSet); box.set("k", "v"); t.true(box.has("k") && box.isSet); t.is(box.get("k"), "v");
  box.delete("k"); t.is(box.get("k", "none"), "none"); box.set("k", "v"); box.clear(); t.false(box.isSet);
  t.is(t.title + meta.file + meta.snapshotDirectory, "ava"); t.deepEqual([t.attempt, <i32>t.error, <i32>t.passed], [1, 0, 0]);
  t.is(t, sharedExecutionContext); t.is(box, sharedContextBox); t.is(meta, sharedMeta); t.log("from ava");
});
tap("tap", (t: Test) => {
  const teardown: TeardownFn = (t) => { t.equal(t.passed, true); };
  t.teardown(teardown); t.equal(t, sharedTapTest); t.comment("from tap");
  t.test("tap child", (t) => { t.equal(t.name + t.fullname + t.attempt.toString(), "tap childtap > tap child1"); });
});
tape("tape", (t: TapeContext) => {
  t.is(t, sharedTapeContext);
  t.test("tape child", (t) => { t.teardown((t) => { t.fail(t.fullName); }); });
});
tape("short of its plan", (t) => { t.plan(3); t.pass(); t.end(); });
tape("past its end", (t) => { t.end(); t.pass(); });
const hooked: ModuleFn = (hooks: NestedHooks) => {
  const each: GlobalHooks = hooks;
  each.beforeEach((a) => { a.step("hook"); });
  qunit("qunit", (a: Assert) => { a.strictEqual(a, sharedAssert); a.verifySteps(["hook"]); });
};
module("module", hooked);
const builder: UvuSuite<string> = suite<string>("builder", "state");
builder.before(() => { order += "a"; }); builder.beforeEach(() => { order += "b"; });
builder.afterEach(() => { order += "c"; }); builder.after((t) => { t.assert.equal(order, "abc"); });
builder.inBand(); builder.bail(false); builder.continueOnFailure();
builder.only("uvu", (t: UvuContext) => {
  t.assert.equal(t.__suite__ + t.__test__ + builder.name + builder.context, "builderuvubuilderstate");
  t.assert.equal(t, sharedTestContext);
});
builder.test("unfocused", () => { abort(); }); builder.skip("skipped", () => { abort(); }); builder.run();
suite("plain").test("in a plain suite", () => {});
uvu.inBand(false); uvu.bail(false); uvu.continueOnFailure(); uvu.run(); exec();
"#;

#[test]
fn contexts_describe_the_running_test() {
    for compiler in COMPILERS {
        let run = Project::with_compiler(compiler).file("a.spec.ts", CONTEXTS).run(&[]);
        run.counts(13, 4).skipped("skips itself").failed("jasmine fails", &["why"]);
        run.failed("tape child", &["tape > tape child"]);
        run.failed("short of its plan", &["expected 3 assertion(s), saw 1"]);
        run.failed("past its end", &["expected 0 assertion(s), saw 1"]);
        for name in ["is todo", "pending", "pending in mocha", "pending in qunit", "pending in ava", "pending in turn"]
        {
            run.has_status(name, "pending");
        }
    }
}

/// The spec, and the chains of modifiers that it tries.
pub fn macros() -> (String, Vec<String>) {
    let mut source = String::from(
        r#"import { test, Macro, MacroFn, TitleFn } from "ava";
        import { describe } from "jest";
        // @ts-expect-error: the editor types lack the runtime.
        const exec: MacroFn<i32> = (t, args) => { __collect(); t.is(args[0] + args[1], 42); };
        const title: TitleFn<i32> = (given, args) => " " + given + " \t\n#" + args[0].toString() + " ";
        const sum: Macro<i32> = test.macro<i32>(exec, title);
        test.useNamed(" no  title ", test.macro<i32>(sum.exec), 40, 2);
        "#,
    );
    let modifiers = ["", ".only", ".skip", ".failing", ".failing.only", ".failing.skip"];
    let chains = ["test", "test.serial"].map(|base| modifiers.map(|modifier| format!("{base}{modifier}"))).concat();
    for (index, chain) in chains.iter().enumerate() {
        source += &format!(
            "describe(\"\", () => {{ {chain}.use(sum, {index}, 42 - {index}); {chain}.useNamed(\"named\", sum, {index}, 0); }});\n"
        );
    }
    (source, chains)
}

/// Macros take rest parameters, which the oldest compiler lacks.
#[test]
fn macros_declare_tests_under_every_modifier() {
    let (source, chains) = macros();
    let run = Project::with_spec(&source).run(&[]);
    run.passed("no title");
    for (index, chain) in chains.iter().enumerate() {
        let [right, wrong] = match chain {
            _ if chain.ends_with("skip") => ["skipped", "skipped"],
            _ if chain.contains("failing") => ["failed", "passed"],
            _ => ["passed", "failed"],
        };
        run.has_status(&format!("#{index}"), right).has_status(&format!("named #{index}"), wrong);
    }
}
