// The shapes that several libraries share. No spec imports these two modules.

declare module "assay:signatures" {
  export type Declare<Context, Result = void> = (
    name?: string,
    callback?: ((context: Context) => void) | null,
  ) => Result;
  /** A way to declare, with other ways as its properties. */
  export type Modified<Way, Modifier extends string> = Way & { readonly [Name in Modifier]: Way };
  export type Tables = { readonly each: assay.Each } & {
    readonly [Name in "only" | "skip"]: { readonly each: assay.Each };
  };
  export type Hook<Context> = (callback?: ((context: Context) => void) | null) => void;
  /** `false` returns to what the enclosing suites say. */
  export type Hint<Result = void> = (isOn?: bool) => Result;

  export type Note = (message?: string | null) => void;
  export type Check = <T>(value: T, message?: string | null) => void;
  export type Comparison = <T>(actual: T, expected: T, message?: string | null) => void;
  export type MixedComparison = <A, E>(actual: A, expected: E, message?: string | null) => void;
  /** `name` is `boolean`, `number`, `string` or `object`. */
  export type TypeCheck = <T>(value: T, name: string, message?: string | null) => void;
  /** `message` is shown on a failure. It is not matched against what was thrown. */
  export type ThrowCheck = (callback: () => void, message?: string | null) => void;

  export class TestDeclaration {
    private constructor();
    /** Runs this test only after `other` has passed, and blocks it otherwise. */
    dependsOn(other?: TestDeclaration | null): TestDeclaration;
    inBand: Hint<TestDeclaration>;
    bail: Hint<TestDeclaration>;
    continueOnFailure: Hint<TestDeclaration>;
  }

  export class Expectation<T> {
    private constructor();
    /** The same matchers with the opposite verdict. */
    readonly not: Expectation<T>;
    /** The same number or text, or the very same object. */
    toBe(expected: T, message?: string | null): void;
    /** Compares fields, getters and elements at any depth. */
    toEqual(expected: T, message?: string | null): void;
    /** Another name for `toEqual`. */
    toStrictEqual(expected: T, message?: string | null): void;
    toBeTruthy: Note;
    toBeFalsy: Note;
    toBeNull: Note;
    /** Another name for `toBeNull`. */
    toBeUndefined: Note;
    toBeDefined: Note;
    /** A substring, an element of a list or set, or a key of a map. */
    toContain: Check;
    /** As `toContain`, comparing as `toEqual` does. */
    toContainEqual: Check;
    toHaveLength(expected: i32, message?: string | null): void;
    toBeGreaterThan(expected: T, message?: string | null): void;
    toBeLessThan(expected: T, message?: string | null): void;
    toBeNaN: Note;
    /** The message is shown on a failure. It is not matched against what was thrown. */
    toThrow: Note;
  }
}

declare module "assay:contexts" {
  import { Check, Comparison, Declare, Hint, Hook, Note, TestDeclaration, ThrowCheck } from "assay:signatures";

  export type TestFn = (context: TestContext) => void;
  export type HookFn = (context: TestContext) => void;
  export type SuiteFn = (context: SuiteContext) => void;
  export class TestOptions {}
  export class SuiteOptions {}
  export class HookOptions {}

  export class SuiteContext {
    readonly name: string;
    /** The names from the outermost suite, joined by ` > `. */
    readonly fullName: string;
    readonly filePath: string;
    readonly signal: usize;
    inBand: Hint;
    bail: Hint;
    continueOnFailure: Hint;
  }

  export class TestContext extends SuiteContext {
    /** Assertions that count towards `plan`. */
    readonly assert: AssertionFacade;
    /** Whether the test's body has returned. */
    readonly passed: bool;
    /** The address of a string that says why the test failed, or 0. */
    readonly error: usize;
    /** 1, or 0 while the body is replayed for a child. */
    readonly attempt: i32;
    readonly workerId: i32;
    test: Declare<TestContext, TestDeclaration>;
    before: Hook<TestContext>;
    after: Hook<TestContext>;
    beforeEach: Hook<TestContext>;
    afterEach: Hook<TestContext>;
    diagnostic(message: string): void;
    /** Fails the test unless it makes exactly this many assertions. */
    plan(count: i32): void;
    /** While it is on, new children are focused. */
    runOnly(isOn: bool): void;
    skip: Note;
    todo: Note;
  }

  export class AssertionFacade {
    ok: Check;
    equal: Comparison;
    strictEqual: Comparison;
    notEqual: Comparison;
    notStrictEqual: Comparison;
    deepEqual: Comparison;
    deepStrictEqual: Comparison;
    notDeepEqual: Comparison;
    notDeepStrictEqual: Comparison;
    throws: ThrowCheck;
    doesNotThrow: ThrowCheck;
    ifError<T>(value: T): void;
    fail: Note;
  }
}
