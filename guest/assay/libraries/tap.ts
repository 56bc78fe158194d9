import { declareHook, declareNode, Flag, Hook } from "../isolated/declare";
import { assertionCount, countAssertion, diagnostic, testFullName } from "../isolated/running";
import { TapContext } from "./shared/tap-context";

export type TestFn = (test: Test) => void;
export type HookFn = (test: Test) => void;
export type TeardownFn = (test: Test) => void;

export class Test extends TapContext {
  constructor() {
    super("tap");
  }

  get fullname(): string {
    return testFullName();
  }

  get count(): i32 {
    return assertionCount();
  }

  test(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.TEST, name, callback);
  }

  only(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.ONLY, name, callback);
  }

  skip(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.SKIP, name, callback);
  }

  todo(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.TODO, name, callback);
  }

  before(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_ALL, callback);
  }

  after(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_ALL, callback);
  }

  beforeEach(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_EACH, callback);
  }

  afterEach(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_EACH, callback);
  }

  teardown(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_ALL, callback);
  }

  pass(message: string | null = null): void {
    countAssertion();
    if (message && message.length) diagnostic(message);
  }

  not<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("not", false, actual, expected, message);
  }

  same<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.deep<T>("same", true, actual, expected, message);
  }

  notSame<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.deep<T>("notSame", false, actual, expected, message);
  }

  strictSame<T>(actual: T, expected: T, message: string | null = null): void {
    this.same<T>(actual, expected, message);
  }

  strictNotSame<T>(actual: T, expected: T, message: string | null = null): void {
    this.notSame<T>(actual, expected, message);
  }

  type<T>(value: T, name: string, message: string | null = null): void {
    this.checks.typed<T>("type", true, value, name, message);
  }
}

@lazy export const sharedTapTest = new Test();

// At the top level, its methods declare on the file's root.
export default sharedTapTest;

function declareTest(flags: i32, name: string, callback: TestFn | null): void {
  declareNode(flags, name, changetype<usize>(callback), changetype<usize>(sharedTapTest));
}

function addHook(kind: Hook, callback: HookFn | null): void {
  declareHook(kind, changetype<usize>(callback), changetype<usize>(sharedTapTest));
}

export function test(name: string = "", callback: TestFn | null = null): void {
  declareTest(Flag.TEST, name, callback);
}

export function only(name: string = "", callback: TestFn | null = null): void {
  declareTest(Flag.ONLY, name, callback);
}

export function skip(name: string = "", callback: TestFn | null = null): void {
  declareTest(Flag.SKIP, name, callback);
}

export function todo(name: string = "", callback: TestFn | null = null): void {
  declareTest(Flag.TODO, name, callback);
}

export function before(callback: HookFn | null = null): void {
  addHook(Hook.BEFORE_ALL, callback);
}

export function after(callback: HookFn | null = null): void {
  addHook(Hook.AFTER_ALL, callback);
}

export function beforeEach(callback: HookFn | null = null): void {
  addHook(Hook.BEFORE_EACH, callback);
}

export function afterEach(callback: HookFn | null = null): void {
  addHook(Hook.AFTER_EACH, callback);
}
