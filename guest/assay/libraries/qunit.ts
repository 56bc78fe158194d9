import { declareHook, declareNode, Flag, Hook } from "../isolated/declare";
import { countAssertion, plan } from "../isolated/running";
import { Assertions } from "./shared/assertions";

export type TestFn = (assert: Assert) => void;
export type HookFn = (assert: Assert) => void;
export type ModuleFn = (hooks: NestedHooks) => void;

export class Assert extends Assertions {
  private steps: string[] = [];

  constructor() {
    super("QUnit");
  }

  expect(count: i32): void {
    plan(count);
  }

  true<T>(value: T, message: string | null = null): void {
    this.checks.related<T, bool>("true", true, isBoolean<T>() && !!value, value, null, true, message);
  }

  false<T>(value: T, message: string | null = null): void {
    this.checks.related<T, bool>("false", true, isBoolean<T>() && !value, value, null, false, message);
  }

  equal<A, E>(actual: A, expected: E, message: string | null = null): void {
    this.checks.loose<A, E>("equal", true, actual, expected, message);
  }

  notEqual<A, E>(actual: A, expected: E, message: string | null = null): void {
    this.checks.loose<A, E>("notEqual", false, actual, expected, message);
  }

  strictEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("strictEqual", true, actual, expected, message);
  }

  notStrictEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("notStrictEqual", false, actual, expected, message);
  }

  step(step: string): void {
    countAssertion();
    this.steps.push(step);
  }

  verifySteps(expected: string[], message: string | null = null): void {
    this.checks.deep<string[]>("verifySteps", true, this.steps, expected, message);
    this.steps.length = 0;
  }
}

export class GlobalHooks {
  beforeEach(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_EACH, callback);
  }

  afterEach(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_EACH, callback);
  }
}

export class NestedHooks extends GlobalHooks {
  before(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_ALL, callback);
  }

  after(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_ALL, callback);
  }
}

@lazy export const sharedAssert = new Assert();
@lazy export const sharedGlobalHooks = new GlobalHooks();
@lazy export const sharedNestedHooks = new NestedHooks();

function declareTest(flags: i32, name: string, callback: TestFn | null): void {
  declareNode(flags, name, changetype<usize>(callback), changetype<usize>(sharedAssert));
}

function addHook(kind: Hook, callback: HookFn | null): void {
  declareHook(kind, changetype<usize>(callback), changetype<usize>(sharedAssert));
}

function declareModule(flags: i32, name: string, callback: ModuleFn | null): void {
  declareNode(Flag.SUITE | flags, name, changetype<usize>(callback), changetype<usize>(sharedNestedHooks));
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

  /** QUnit's todo is a test that is known to fail. */
  export function todo(name: string = "", callback: TestFn | null = null): void {
    declareTest(changetype<usize>(callback) ? Flag.EXPECT_FAILURE : Flag.TODO, name, callback);
  }
}

export function module(name: string = "", callback: ModuleFn | null = null): void {
  declareModule(0, name, callback);
}

export namespace module {
  export function only(name: string = "", callback: ModuleFn | null = null): void {
    declareModule(Flag.ONLY | Flag.ONLY_BELOW, name, callback);
  }

  export function skip(name: string = "", callback: ModuleFn | null = null): void {
    declareModule(Flag.SKIP, name, callback);
  }

  export function todo(name: string = "", callback: ModuleFn | null = null): void {
    declareModule(Flag.EXPECT_FAILURE_BELOW, name, callback);
  }
}

class QUnit {
  readonly hooks: GlobalHooks = sharedGlobalHooks;

  module(name: string = "", callback: ModuleFn | null = null): void {
    module(name, callback);
  }

  test(name: string = "", callback: TestFn | null = null): void {
    test(name, callback);
  }

  only(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.ONLY, name, callback);
  }

  skip(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.SKIP, name, callback);
  }

  todo(name: string = "", callback: TestFn | null = null): void {
    test.todo(name, callback);
  }
}

@lazy const root = new QUnit();

export default root;
