// What the callbacks of `ava` are given.

import { Callback } from "../../core/imports";
import * as running from "../../isolated/running";
import { Assertions } from "../shared/assertions";
import { partlyEqual } from "../shared/partial";

export type TestFn = (context: ExecutionContext) => void;
export type HookFn = (context: ExecutionContext) => void;
export type MacroFn<T> = (context: ExecutionContext, args: Array<T>) => void;
export type TitleFn<T> = (providedTitle: string, args: Array<T>) => string;

export class Macro<T> {
  constructor(
    readonly exec: MacroFn<T>,
    readonly title: TitleFn<T> | null = null,
  ) {}
}

export class Meta {
  readonly file: string = "";
  readonly snapshotDirectory: string = "";
}

/** Text that hooks leave for their test. */
export class ContextBox {
  private notes: Map<string, string> = new Map();

  get isSet(): bool {
    return this.notes.size > 0;
  }

  has(key: string): bool {
    return this.notes.has(key);
  }

  get(key: string, fallback: string = ""): string {
    return this.has(key) ? this.notes.get(key) : fallback;
  }

  set(key: string, value: string): void {
    this.notes.set(key, value);
  }

  delete(key: string): void {
    this.notes.delete(key);
  }

  clear(): void {
    this.notes.clear();
  }
}

export class ExecutionContext extends Assertions {
  constructor() {
    super("ava");
  }

  get title(): string {
    return running.testName();
  }

  get context(): ContextBox {
    return sharedContextBox;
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

  log(message: string): void {
    running.diagnostic(message);
  }

  pass(message: string | null = null): void {
    running.countAssertion();
  }

  assert<T>(value: T, message: string | null = null): void {
    this.checks.truthy<T>("assert", true, value, message);
  }

  truthy<T>(value: T, message: string | null = null): void {
    this.checks.truthy<T>("truthy", true, value, message);
  }

  falsy<T>(value: T, message: string | null = null): void {
    this.checks.truthy<T>("falsy", false, value, message);
  }

  true(value: bool, message: string | null = null): void {
    this.checks.strict<bool>("true", true, value, true, message);
  }

  false(value: bool, message: string | null = null): void {
    this.checks.strict<bool>("false", true, value, false, message);
  }

  is<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("is", true, actual, expected, message);
  }

  not<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("not", false, actual, expected, message);
  }

  like<A, E>(actual: A, expected: E, message: string | null = null): void {
    this.checks.related<A, E>("like", true, partlyEqual<A, E>(actual, expected), actual, "matching", expected, message);
  }

  notThrows(callback: Callback, message: string | null = null): void {
    this.checks.throws("notThrows", false, callback, message);
  }
}

@lazy export const sharedExecutionContext = new ExecutionContext();
@lazy export const sharedContextBox = new ContextBox();
@lazy export const sharedMeta = new Meta();
