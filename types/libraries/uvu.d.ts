declare module "uvu" {
  import { TestContext as CommonContext } from "assay:contexts";
  import { Declare, Hint, Hook, Modified } from "assay:signatures";

  export type TestFn = (context: TestContext) => void;
  export type HookFn = (context: TestContext) => void;

  export class TestContext extends CommonContext {
    readonly __suite__: string;
    readonly __test__: string;
  }

  export class UvuSuite<T = usize> {
    private constructor();
    readonly name: string;
    readonly context: T;
    test: Declare<TestContext>;
    only: Declare<TestContext>;
    skip: Declare<TestContext>;
    before: Hook<TestContext>;
    after: Hook<TestContext>;
    beforeEach: Hook<TestContext>;
    afterEach: Hook<TestContext>;
    inBand: Hint;
    bail: Hint;
    continueOnFailure: Hint;
    /** Tests run without it. */
    run(): void;
  }

  export function suite<T = usize>(name?: string, context?: T): UvuSuite<T>;
  export const test: Modified<Declare<TestContext>, "only" | "skip"> & {
    before: Modified<Hook<TestContext>, "each">;
    after: Modified<Hook<TestContext>, "each">;
    inBand: Hint;
    bail: Hint;
    continueOnFailure: Hint;
    /** Tests run without it. */
    run(): void;
  };
  /** Starts nothing: it only sets the hint. */
  export function exec(bail?: bool): void;
  export const sharedTestContext: TestContext;
}

declare module "uvu/assert" {
  import { Check, Comparison, MixedComparison, Modified, Note, ThrowCheck, TypeCheck } from "assay:signatures";

  export const ok: Check;
  export const is: Modified<Comparison, "not">;
  export const equal: Comparison;
  /** `expected` may leave things out. */
  export const match: MixedComparison;
  export const type: TypeCheck;
  /** `id` is `idof<C>()`. A subclass does not count. */
  export function instance<T>(value: T, id: u32, message?: string | null): void;
  export const throws: ThrowCheck;
  export const not: Comparison & {
    equal: Comparison;
    match: MixedComparison;
    type: TypeCheck;
    instance: typeof instance;
    throws: ThrowCheck;
  };
  export const unreachable: Note;
  /** Compares with the text stored in `__snapshots__`. */
  export function snapshot<T>(value: T, label?: string | null): void;
  /** The text of a file under `__fixtures__`, in the folder that mirrors the calling file's. */
  export function fixture(path: string): string;

  export class Assertion extends Error {
    constructor(
      message?: string | null,
      operator?: string,
      actual?: string | null,
      expects?: string | null,
      details?: string | null,
      generated?: bool,
    );
    code: string;
    operator: string;
    actual: string | null;
    expects: string | null;
    details: string | null;
    generated: bool;
  }
}
