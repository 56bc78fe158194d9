// What every spec sees without an import.

/** Declares a group. Its tests share the file's state. */
declare function describe(name?: string, body?: () => void): void;
declare namespace describe {
  const each: assay.Each;
  /** Skips everything in the file that is outside a focus. */
  const only: assay.Marked;
  const skip: assay.Marked;
}
/** Declares a test. */
declare function test(name: string, body: () => void): void;
declare namespace test {
  const each: assay.Each;
  /** Skips everything in the file that is outside a focus. */
  const only: assay.Marked;
  const skip: assay.Marked;
}
/** Another name for `test`. */
declare const it: typeof test;
/** Declares a test that passes when its body throws. `message` is shown when it does not. */
declare function throws(name: string, body: () => void, message?: string | null): void;
/** Another name for `throws`. */
declare function itThrows(name: string, body: () => void, message?: string | null): void;
/** Notes a test that has yet to be written. */
declare function todo(name: string): void;
/** Turns a test into a todo. Its body does not run. */
declare function xit(name: string, body: () => void): void;
/** Another name for `xit`. */
declare function xtest(name: string, body: () => void): void;

/** Runs once, before the tests of the group. */
declare function beforeAll(hook: () => void): void;
/** Runs before each test in or below the group. */
declare function beforeEach(hook: () => void): void;
/** Runs after each test in or below the group. */
declare function afterEach(hook: () => void): void;
/** Runs once, after the tests of the group. */
declare function afterAll(hook: () => void): void;

/** Starts an assertion. It checks nothing until a matcher is called. */
declare function expect<T>(actual: T | null): Expectation<T>;
/** @deprecated `expect` takes a function too. */
declare function expectFn(callback: () => void): Expectation<() => void>;
/** Prints any value with the running test. */
declare function log<T>(value: T): void;
/** A breakpoint for a JavaScript debugger. */
declare function debug(): void;

/** The last parameter of each matcher is shown if it fails. */
declare class Expectation<T> {
  constructor(actual: T);
  actual: T;
  /** The same matchers with the opposite verdict. */
  readonly not: Expectation<T>;
  /** Compares with `==`. */
  toBe(expected: T | null, message?: string): void;
  /** Compares fields, getters and elements at any depth. */
  toStrictEqual(expected: T | null, message?: string): void;
  /** @deprecated Use `toStrictEqual`. */
  toBlockEqual(expected: T | null, message?: string): void;
  toBeTruthy(message?: string): void;
  /** Null, an empty string, zero, NaN or false. */
  toBeFalsy(message?: string): void;
  toBeNull(message?: string): void;
  toBeNaN(message?: string): void;
  toBeFinite(message?: string): void;
  /** Within half a unit of the given decimal place, by default the second. */
  toBeCloseTo(expected: T, places?: i32, message?: string): void;
  toBeGreaterThan(expected: T | null, message?: string): void;
  toBeGreaterThanOrEqual(expected: T | null, message?: string): void;
  toBeLessThan(expected: T | null, message?: string): void;
  toBeLessThanOrEqual(expected: T | null, message?: string): void;
  toHaveLength(expected: i32, message?: string): void;
  /** A string holds the text, or a list or set an item that is `==`. */
  toInclude<U>(expected: U, message?: string): void;
  /** As `toInclude`, for a list. */
  toContain(expected: T extends ArrayLike<infer Item> ? Item : never, message?: string): void;
  /** As `toInclude`, comparing as `toStrictEqual` does. */
  toIncludeEqual<U>(expected: U, message?: string): void;
  /** Another name for `toIncludeEqual`. */
  toContainEqual<U>(expected: U, message?: string): void;
  /** The function throws or traps. */
  toThrow(message?: string): void;
  /** The function throws with a message that holds `text`. */
  toThrowWith(text: string, message?: string): void;
  /** Compares with the text stored in `__snapshots__`. */
  toMatchSnapshot(name?: string | null): void;
}

/** The actual value that a custom assertion shows if it then fails. */
declare namespace Actual {
  function report<T>(value: T): void;
  function clear(): void;
}

/** What a custom assertion shows as expected if it then fails. `negated` is 0 or 1. */
declare namespace Expected {
  function report<T>(value: T, negated?: i32): void;
  function reportTruthy(negated?: i32): void;
  function reportFalsy(negated?: i32): void;
  function reportFinite(negated?: i32): void;
  function reportSnapshot<T>(value: T, name?: string | null): void;
  function clear(): void;
}

declare namespace Reflect {
  const FAILED_MATCH: 0;
  const SUCCESSFUL_MATCH: 1;
  const DEFER_MATCH: 2;
  /** Compares as `toStrictEqual` does, and gives `SUCCESSFUL_MATCH` or `FAILED_MATCH`. */
  function equals<T>(left: T, right: T, stack?: usize[] | null, cache?: usize[] | null): i32;
  /** Copies a value to the runner, and gives its id. */
  function toReflectedValue<T>(value: T, seen?: Map<usize, i32> | null): i32;
  function attachStackTrace(id: i32): void;
}

/** Lists one member, from a class's own `__asHarnessAddReflectedValueKeyValuePairs` method. */
declare function __asHarnessAddReflectedValueKeyValuePair<T>(key: string, value: T): void;
