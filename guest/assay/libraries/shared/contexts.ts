// The types that `as-harness`, `node:test`, `jest`, `vitest`, `mocha` and `jasmine` all export.

import {
  CURRENT,
  declareHook,
  declareNode,
  Flag,
  Hook,
  setBail,
  setContinueOnFailure,
  setInBand,
  TestDeclaration,
} from "../../isolated/declare";
import * as running from "../../isolated/running";
import { AssertionFacade } from "./assertions";

export { AssertionFacade };

export type TestFn = (context: TestContext) => void;
export type HookFn = (context: TestContext) => void;
export type SuiteFn = (context: SuiteContext) => void;

export class TestOptions {}
export class SuiteOptions {}
export class HookOptions {}

@lazy const facade = new AssertionFacade();

export class SuiteContext {
  get name(): string {
    return running.currentName();
  }

  get fullName(): string {
    return running.currentFullName();
  }

  get filePath(): string {
    return "";
  }

  get signal(): usize {
    return 0;
  }

  inBand(isOn: bool = true): void {
    setInBand(CURRENT, isOn);
  }

  bail(isOn: bool = true): void {
    setBail(CURRENT, isOn);
  }

  continueOnFailure(isOn: bool = true): void {
    setContinueOnFailure(CURRENT, isOn);
  }
}

export class TestContext extends SuiteContext {
  get assert(): AssertionFacade {
    return facade;
  }

  get passed(): bool {
    return running.passed();
  }

  get error(): usize {
    return running.error();
  }

  get attempt(): i32 {
    return running.attempt();
  }

  get workerId(): i32 {
    return 0;
  }

  test(name: string = "", callback: TestFn | null = null): TestDeclaration {
    const flags = running.isRunOnly() ? Flag.ONLY : Flag.TEST;
    return changetype<TestDeclaration>(declareNode(flags, name, changetype<usize>(callback), changetype<usize>(this)));
  }

  before(callback: HookFn | null = null): void {
    declareHook(Hook.BEFORE_ALL, changetype<usize>(callback), changetype<usize>(this));
  }

  after(callback: HookFn | null = null): void {
    declareHook(Hook.AFTER_ALL, changetype<usize>(callback), changetype<usize>(this));
  }

  beforeEach(callback: HookFn | null = null): void {
    declareHook(Hook.BEFORE_EACH, changetype<usize>(callback), changetype<usize>(this));
  }

  afterEach(callback: HookFn | null = null): void {
    declareHook(Hook.AFTER_EACH, changetype<usize>(callback), changetype<usize>(this));
  }

  diagnostic(message: string): void {
    running.diagnostic(message);
  }

  plan(count: i32): void {
    running.plan(count);
  }

  runOnly(isOn: bool): void {
    running.runOnly(isOn);
  }

  skip(message: string | null = null): void {
    running.skip(message);
  }

  todo(message: string | null = null): void {
    running.todo(message);
  }
}
