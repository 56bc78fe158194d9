import { declareHook, declareNode, Flag, Hook } from "../isolated/declare";
import { countAssertion, diagnostic, testFullName } from "../isolated/running";
import { TapContext } from "./shared/tap-context";

export type TestFn = (context: TestContext) => void;
export type HookFn = (context: TestContext) => void;
export type TeardownFn = (context: TestContext) => void;

export class TestContext extends TapContext {
  constructor() {
    super("tape");
  }

  get fullName(): string {
    return testFullName();
  }

  test(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.TEST, name, callback);
  }

  teardown(callback: HookFn | null = null): void {
    declareHook(Hook.AFTER_ALL, changetype<usize>(callback), changetype<usize>(this));
  }

  pass(message: string | null = null): void {
    countAssertion();
  }

  /** Skips one assertion, not the test. */
  skip(message: string | null = null): void {
    countAssertion();
    if (message && message.length) diagnostic("tape skip assertion: " + message);
  }

  notEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("notEqual", false, actual, expected, message);
  }

  looseEqual<A, E>(actual: A, expected: E, message: string | null = null): void {
    this.checks.loose<A, E>("looseEqual", true, actual, expected, message);
  }

  notLooseEqual<A, E>(actual: A, expected: E, message: string | null = null): void {
    this.checks.loose<A, E>("notLooseEqual", false, actual, expected, message);
  }

  // The rest are other names for the same assertions.

  assert<T>(value: T, message: string | null = null): void {
    this.ok<T>(value, message);
  }

  true<T>(value: T, message: string | null = null): void {
    this.ok<T>(value, message);
  }

  notok<T>(value: T, message: string | null = null): void {
    this.notOk<T>(value, message);
  }

  false<T>(value: T, message: string | null = null): void {
    this.notOk<T>(value, message);
  }

  ifError<T>(value: T): void {
    this.error<T>(value);
  }

  ifErr<T>(value: T): void {
    this.error<T>(value);
  }

  iferror<T>(value: T): void {
    this.error<T>(value);
  }

  equals<T>(actual: T, expected: T, message: string | null = null): void {
    this.equal<T>(actual, expected, message);
  }

  strictEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.equal<T>(actual, expected, message);
  }

  strictEquals<T>(actual: T, expected: T, message: string | null = null): void {
    this.equal<T>(actual, expected, message);
  }

  isEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.equal<T>(actual, expected, message);
  }

  is<T>(actual: T, expected: T, message: string | null = null): void {
    this.equal<T>(actual, expected, message);
  }

  notEquals<T>(actual: T, expected: T, message: string | null = null): void {
    this.notEqual<T>(actual, expected, message);
  }

  isNotEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.notEqual<T>(actual, expected, message);
  }

  doesNotEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.notEqual<T>(actual, expected, message);
  }

  isInequal<T>(actual: T, expected: T, message: string | null = null): void {
    this.notEqual<T>(actual, expected, message);
  }

  notStrictEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.notEqual<T>(actual, expected, message);
  }

  notStrictEquals<T>(actual: T, expected: T, message: string | null = null): void {
    this.notEqual<T>(actual, expected, message);
  }

  isNot<T>(actual: T, expected: T, message: string | null = null): void {
    this.notEqual<T>(actual, expected, message);
  }

  not<T>(actual: T, expected: T, message: string | null = null): void {
    this.notEqual<T>(actual, expected, message);
  }

  looseEquals<A, E>(actual: A, expected: E, message: string | null = null): void {
    this.looseEqual<A, E>(actual, expected, message);
  }

  notLooseEquals<A, E>(actual: A, expected: E, message: string | null = null): void {
    this.notLooseEqual<A, E>(actual, expected, message);
  }

  deepEquals<T>(actual: T, expected: T, message: string | null = null): void {
    this.deepEqual<T>(actual, expected, message);
  }

  isEquivalent<T>(actual: T, expected: T, message: string | null = null): void {
    this.deepEqual<T>(actual, expected, message);
  }

  same<T>(actual: T, expected: T, message: string | null = null): void {
    this.deepEqual<T>(actual, expected, message);
  }

  notDeepEquals<T>(actual: T, expected: T, message: string | null = null): void {
    this.notDeepEqual<T>(actual, expected, message);
  }

  notEquivalent<T>(actual: T, expected: T, message: string | null = null): void {
    this.notDeepEqual<T>(actual, expected, message);
  }

  notDeeply<T>(actual: T, expected: T, message: string | null = null): void {
    this.notDeepEqual<T>(actual, expected, message);
  }

  notSame<T>(actual: T, expected: T, message: string | null = null): void {
    this.notDeepEqual<T>(actual, expected, message);
  }

  isNotDeepEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.notDeepEqual<T>(actual, expected, message);
  }

  isNotDeeply<T>(actual: T, expected: T, message: string | null = null): void {
    this.notDeepEqual<T>(actual, expected, message);
  }

  isNotEquivalent<T>(actual: T, expected: T, message: string | null = null): void {
    this.notDeepEqual<T>(actual, expected, message);
  }

  isInequivalent<T>(actual: T, expected: T, message: string | null = null): void {
    this.notDeepEqual<T>(actual, expected, message);
  }
}

@lazy export const sharedTapeContext = new TestContext();

function declareTest(flags: i32, name: string, callback: TestFn | null): void {
  declareNode(flags, name, changetype<usize>(callback), changetype<usize>(sharedTapeContext));
}

export function test(name: string = "", callback: TestFn | null = null): void {
  declareTest(Flag.TEST, name, callback);
}

export namespace test {
  export function only(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.ONLY, name, callback);
  }

  export function skip(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.SKIP, name, callback);
  }
}

export default test;
