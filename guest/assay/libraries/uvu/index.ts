import {
  CURRENT,
  declareHook,
  declareNode,
  Flag,
  Hook,
  setBail,
  setContinueOnFailure,
  setInBand,
} from "../../isolated/declare";
import { suiteName, testName } from "../../isolated/running";
import { TestContext as CommonContext } from "../shared/contexts";

export type TestFn = (context: TestContext) => void;
export type HookFn = (context: TestContext) => void;

export class TestContext extends CommonContext {
  get __suite__(): string {
    return suiteName();
  }

  get __test__(): string {
    return testName();
  }
}

@lazy export const sharedTestContext = new TestContext();

function declareTest(flags: i32, name: string, callback: TestFn | null, parent: i32 = CURRENT): void {
  declareNode(flags, name, changetype<usize>(callback), changetype<usize>(sharedTestContext), parent);
}

function addHook(kind: Hook, callback: HookFn | null, owner: i32 = CURRENT): void {
  declareHook(kind, changetype<usize>(callback), changetype<usize>(sharedTestContext), owner);
}

export class UvuSuite<T = usize> {
  private id: i32;

  constructor(
    readonly name: string,
    readonly context: T,
  ) {
    this.id = declareNode(Flag.SUITE, name, 0, 0);
  }

  test(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.TEST, name, callback, this.id);
  }

  only(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.ONLY, name, callback, this.id);
  }

  skip(name: string = "", callback: TestFn | null = null): void {
    declareTest(Flag.SKIP, name, callback, this.id);
  }

  before(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_ALL, callback, this.id);
  }

  after(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_ALL, callback, this.id);
  }

  beforeEach(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_EACH, callback, this.id);
  }

  afterEach(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_EACH, callback, this.id);
  }

  inBand(isOn: bool = true): void {
    setInBand(this.id, isOn);
  }

  bail(isOn: bool = true): void {
    setBail(this.id, isOn);
  }

  continueOnFailure(isOn: bool = true): void {
    setContinueOnFailure(this.id, isOn);
  }

  /** Tests run without it. */
  run(): void {}
}

export function suite<T = usize>(name: string = "", context: T = changetype<T>(0)): UvuSuite<T> {
  return new UvuSuite<T>(name, context);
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

  export function before(callback: HookFn | null = null): void {
    addHook(Hook.BEFORE_ALL, callback);
  }

  export namespace before {
    export function each(callback: HookFn | null = null): void {
      addHook(Hook.BEFORE_EACH, callback);
    }
  }

  export function after(callback: HookFn | null = null): void {
    addHook(Hook.AFTER_ALL, callback);
  }

  export namespace after {
    export function each(callback: HookFn | null = null): void {
      addHook(Hook.AFTER_EACH, callback);
    }
  }

  export function inBand(isOn: bool = true): void {
    setInBand(CURRENT, isOn);
  }

  export function bail(isOn: bool = true): void {
    setBail(CURRENT, isOn);
  }

  export function continueOnFailure(isOn: bool = true): void {
    setContinueOnFailure(CURRENT, isOn);
  }

  /** Tests run without it. */
  export function run(): void {}
}

/** Starts nothing: it only sets the hint. */
export function exec(bail: bool = false): void {
  test.bail(bail);
}
