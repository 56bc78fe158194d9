declare module "tape" {
  import { Check, Comparison, Declare, Hook, MixedComparison, Modified, Note, ThrowCheck } from "assay:signatures";

  export type TestFn = (context: TestContext) => void;
  export type HookFn = (context: TestContext) => void;
  export type TeardownFn = (context: TestContext) => void;

  export class TestContext {
    readonly fullName: string;
    readonly name: string;
    readonly passed: bool;
    readonly attempt: i32;
    plan(count: i32, comment?: string | null): void;
    /** Allows no further assertion. */
    end(): void;
    comment(message: string): void;
    test: Declare<TestContext>;
    teardown: Hook<TestContext>;
    pass: Note;
    fail: Note;
    /** Skips one assertion, not the test. */
    skip: Note;
    ok: Check;
    assert: Check;
    true: Check;
    notOk: Check;
    notok: Check;
    false: Check;
    error: Check;
    ifError<T>(value: T): void;
    ifErr<T>(value: T): void;
    iferror<T>(value: T): void;
    equal: Comparison;
    equals: Comparison;
    strictEqual: Comparison;
    strictEquals: Comparison;
    isEqual: Comparison;
    is: Comparison;
    notEqual: Comparison;
    notEquals: Comparison;
    isNotEqual: Comparison;
    doesNotEqual: Comparison;
    isInequal: Comparison;
    notStrictEqual: Comparison;
    notStrictEquals: Comparison;
    isNot: Comparison;
    not: Comparison;
    looseEqual: MixedComparison;
    looseEquals: MixedComparison;
    notLooseEqual: MixedComparison;
    notLooseEquals: MixedComparison;
    deepEqual: Comparison;
    deepEquals: Comparison;
    isEquivalent: Comparison;
    same: Comparison;
    notDeepEqual: Comparison;
    notDeepEquals: Comparison;
    notEquivalent: Comparison;
    notDeeply: Comparison;
    notSame: Comparison;
    isNotDeepEqual: Comparison;
    isNotDeeply: Comparison;
    isNotEquivalent: Comparison;
    isInequivalent: Comparison;
    throws: ThrowCheck;
    doesNotThrow: ThrowCheck;
  }

  const test: Modified<Declare<TestContext>, "only" | "skip">;
  export default test;
  export const sharedTapeContext: TestContext;
}
