declare module "qunit" {
  import { Check, Comparison, Declare, Hook, MixedComparison, Modified, ThrowCheck } from "assay:signatures";

  export type TestFn = (context: Assert) => void;
  export type HookFn = (context: Assert) => void;
  export type ModuleFn = (hooks: NestedHooks) => void;

  export class Assert {
    /** Fails the test unless it makes exactly this many assertions. */
    expect(count: i32): void;
    ok: Check;
    notOk: Check;
    true: Check;
    false: Check;
    equal: MixedComparison;
    notEqual: MixedComparison;
    strictEqual: Comparison;
    notStrictEqual: Comparison;
    deepEqual: Comparison;
    notDeepEqual: Comparison;
    throws: ThrowCheck;
    step(step: string): void;
    /** Compares the steps so far, and clears them. */
    verifySteps(expected: string[], message?: string | null): void;
  }

  export class GlobalHooks {
    beforeEach: Hook<Assert>;
    afterEach: Hook<Assert>;
  }

  export class NestedHooks extends GlobalHooks {
    before: Hook<Assert>;
    after: Hook<Assert>;
  }

  export const test: Modified<Declare<Assert>, "only" | "skip" | "todo">;
  export const module: Modified<Declare<NestedHooks>, "only" | "skip" | "todo">;
  const QUnit: {
    hooks: GlobalHooks;
    module: Declare<NestedHooks>;
    test: Declare<Assert>;
    only: Declare<Assert>;
    skip: Declare<Assert>;
    todo: Declare<Assert>;
  };
  export default QUnit;
  export const sharedAssert: Assert;
  export const sharedGlobalHooks: GlobalHooks;
  export const sharedNestedHooks: NestedHooks;
}
