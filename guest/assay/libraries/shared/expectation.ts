// The `expect` of `jest`, `vitest` and `jasmine`.

import { CAUGHT, fail, NO_VALUE, tryCall } from "../../core/imports";
import { reflect } from "../../core/reflect";
import { deeplyEqual, holds, lengthOf, nullish, strictlyEqual, truthy } from "./rules";

export function expect<T>(actual: T): Expectation<T> {
  return new Expectation<T>(actual);
}

export class Expectation<T> {
  private negated: i32;

  constructor(private actual: T) {}

  get not(): Expectation<T> {
    const opposite = new Expectation<T>(this.actual);
    opposite.negated = this.negated ^ 1;
    return opposite;
  }

  toBe(expected: T, message: string | null = null): void {
    if (<i32>strictlyEqual<T>(this.actual, expected) == this.negated)
      this.fail("toBe", null, reflect<T>(expected), message);
  }

  toEqual(expected: T, message: string | null = null): void {
    if (<i32>deeplyEqual<T>(this.actual, expected) == this.negated)
      this.fail("toEqual", null, reflect<T>(expected), message);
  }

  toStrictEqual(expected: T, message: string | null = null): void {
    if (<i32>deeplyEqual<T>(this.actual, expected) == this.negated)
      this.fail("toStrictEqual", null, reflect<T>(expected), message);
  }

  toBeTruthy(message: string | null = null): void {
    if (<i32>truthy<T>(this.actual) == this.negated) this.fail("toBeTruthy", "Truthy", NO_VALUE, message);
  }

  toBeFalsy(message: string | null = null): void {
    if (<i32>!truthy<T>(this.actual) == this.negated) this.fail("toBeFalsy", "Falsy", NO_VALUE, message);
  }

  toBeNull(message: string | null = null): void {
    if (<i32>nullish<T>(this.actual) == this.negated) this.fail("toBeNull", "null", NO_VALUE, message);
  }

  toBeUndefined(message: string | null = null): void {
    if (<i32>nullish<T>(this.actual) == this.negated) this.fail("toBeUndefined", "null", NO_VALUE, message);
  }

  toBeDefined(message: string | null = null): void {
    if (<i32>!nullish<T>(this.actual) == this.negated) this.fail("toBeDefined", "Defined", NO_VALUE, message);
  }

  toContain<E>(expected: E, message: string | null = null): void {
    if (<i32>holds<T, E>(this.actual, expected, false) == this.negated)
      this.fail("toContain", "including", reflect<E>(expected), message);
  }

  toContainEqual<E>(expected: E, message: string | null = null): void {
    if (<i32>holds<T, E>(this.actual, expected, true) == this.negated)
      this.fail("toContainEqual", "including", reflect<E>(expected), message);
  }

  toHaveLength(expected: i32, message: string | null = null): void {
    const length = lengthOf<T>(this.actual);
    if (<i32>(length == expected) != this.negated) return;
    if (length < 0) this.fail("toHaveLength", "of length", reflect<i32>(expected), message);
    fail("toHaveLength", this.negated, reflect<i32>(length), null, reflect<i32>(expected), message);
  }

  toBeGreaterThan(expected: T, message: string | null = null): void {
    if (<i32>isBelow<T>(expected, this.actual) == this.negated)
      this.fail("toBeGreaterThan", "greater than", reflect<T>(expected), message);
  }

  toBeLessThan(expected: T, message: string | null = null): void {
    if (<i32>isBelow<T>(this.actual, expected) == this.negated)
      this.fail("toBeLessThan", "less than", reflect<T>(expected), message);
  }

  toBeNaN(message: string | null = null): void {
    if (<i32>(isFloat<T>() && this.actual != this.actual) == this.negated)
      this.fail("toBeNaN", "NaN", NO_VALUE, message);
  }

  toThrow(message: string | null = null): void {
    if (!isFunction<T>()) ERROR("toThrow() needs a function.");
    else if (nullish<T>(this.actual)) fail("toThrow", this.negated, NO_VALUE, null, NO_VALUE, "The function is null.");
    else if (<i32>!tryCall(changetype<nonnull<T>>(this.actual)) == this.negated) {
      fail("toThrow", this.negated, CAUGHT, "Throws", NO_VALUE, message);
    }
  }

  private fail(matcher: string, relation: string | null, expected: i32, message: string | null): void {
    fail(matcher, this.negated, reflect<T>(this.actual), relation, expected, message);
  }
}

function isBelow<T>(low: T, high: T): bool {
  if (isReference<T>() || isBoolean<T>()) return false;
  else return low < high;
}
