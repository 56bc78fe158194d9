declare module "tap" {
  import { Check, Comparison, Declare, Hook, Note, ThrowCheck, TypeCheck } from "assay:signatures";

  export type TestFn = (context: Test) => void;
  export type HookFn = (context: Test) => void;
  export type TeardownFn = (context: Test) => void;

  class Root {
    test: Declare<Test>;
    only: Declare<Test>;
    skip: Declare<Test>;
    todo: Declare<Test>;
    before: Hook<Test>;
    after: Hook<Test>;
    beforeEach: Hook<Test>;
    afterEach: Hook<Test>;
  }

  export class Test extends Root {
    readonly fullname: string;
    /** How many assertions it has made. */
    readonly count: i32;
    readonly name: string;
    readonly passed: bool;
    readonly attempt: i32;
    plan(count: i32, comment?: string | null): void;
    /** Allows no further assertion. */
    end(): void;
    comment(message: string): void;
    teardown: Hook<Test>;
    pass: Note;
    fail: Note;
    ok: Check;
    notOk: Check;
    error: Check;
    equal: Comparison;
    not: Comparison;
    same: Comparison;
    strictSame: Comparison;
    notSame: Comparison;
    strictNotSame: Comparison;
    throws: ThrowCheck;
    doesNotThrow: ThrowCheck;
    type: TypeCheck;
  }

  const root: Root;
  export default root;
  export const test: Declare<Test>;
  export const only: Declare<Test>;
  export const skip: Declare<Test>;
  export const todo: Declare<Test>;
  export const before: Hook<Test>;
  export const after: Hook<Test>;
  export const beforeEach: Hook<Test>;
  export const afterEach: Hook<Test>;
  export const sharedTapTest: Test;
}
