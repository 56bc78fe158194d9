// What the assertion objects of the libraries have in common. All of their assertions count towards a plan.

import { Callback } from "../../core/imports";
import { Checks } from "./checks";

export abstract class Assertions {
  protected checks: Checks;

  /** `library` starts each default message. */
  constructor(library: string) {
    this.checks = new Checks(library, true);
  }

  ok<T>(value: T, message: string | null = null): void {
    this.checks.truthy<T>("ok", true, value, message);
  }

  notOk<T>(value: T, message: string | null = null): void {
    this.checks.truthy<T>("notOk", false, value, message);
  }

  deepEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.deep<T>("deepEqual", true, actual, expected, message);
  }

  notDeepEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.deep<T>("notDeepEqual", false, actual, expected, message);
  }

  throws(callback: Callback, message: string | null = null): void {
    this.checks.throws("throws", true, callback, message);
  }

  doesNotThrow(callback: Callback, message: string | null = null): void {
    this.checks.throws("doesNotThrow", false, callback, message);
  }

  fail(message: string | null = null): void {
    this.checks.fail("fail", message);
  }
}

/** A test context's `assert`. */
export class AssertionFacade extends Assertions {
  constructor() {
    super("");
  }

  equal<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("equal", true, actual, expected, message);
  }

  notEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("notEqual", false, actual, expected, message);
  }

  strictEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("strictEqual", true, actual, expected, message);
  }

  notStrictEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("notStrictEqual", false, actual, expected, message);
  }

  deepStrictEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.deep<T>("deepStrictEqual", true, actual, expected, message);
  }

  notDeepStrictEqual<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.deep<T>("notDeepStrictEqual", false, actual, expected, message);
  }

  ifError<T>(value: T): void {
    this.checks.nullish<T>("ifError", value, null);
  }
}
