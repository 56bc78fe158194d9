declare module "node:test" {
  import { SuiteContext, TestContext } from "assay:contexts";
  import { Declare, Hook, Modified, TestDeclaration } from "assay:signatures";

  export * from "assay:contexts";
  export { TestDeclaration };
  export const test: Modified<Declare<TestContext, TestDeclaration>, "only" | "skip" | "todo" | "expectFailure">;
  export const it: typeof test;
  export const only: Declare<TestContext, TestDeclaration>;
  export const skip: Declare<TestContext, TestDeclaration>;
  export const todo: Declare<TestContext, TestDeclaration>;
  export const expectFailure: Declare<TestContext, TestDeclaration>;
  export const describe: Modified<Declare<SuiteContext>, "only" | "skip" | "todo" | "expectFailure">;
  export const suite: typeof describe;
  export const before: Hook<TestContext>;
  export const after: Hook<TestContext>;
  export const beforeEach: Hook<TestContext>;
  export const afterEach: Hook<TestContext>;
}

declare module "node:assert/strict" {
  import { Check, Comparison, Note, ThrowCheck } from "assay:signatures";

  export const ok: Check;
  export default ok;
  export const equal: Comparison;
  export const notEqual: Comparison;
  export const strictEqual: Comparison;
  export const notStrictEqual: Comparison;
  export const deepEqual: Comparison;
  export const notDeepEqual: Comparison;
  export const deepStrictEqual: Comparison;
  export const notDeepStrictEqual: Comparison;
  export const throws: ThrowCheck;
  export const doesNotThrow: ThrowCheck;
  export function ifError<T>(value: T): void;
  export const fail: Note;
}

declare module "node:assert" {
  import { MixedComparison } from "assay:signatures";

  export * as strict from "node:assert/strict";
  export {
    deepStrictEqual,
    default,
    doesNotThrow,
    fail,
    ifError,
    notDeepStrictEqual,
    notStrictEqual,
    ok,
    strictEqual,
    throws,
  } from "node:assert/strict";
  /** Loose: `equal(1, "1")` passes. */
  export const equal: MixedComparison;
  export const notEqual: MixedComparison;
}
