// The global `expect`. A matcher that passes neither calls the host nor looks further into its value.

import { contains, containsEqual } from "../core/contain";
import { equal, same, truthy } from "../core/equal";
import { CAUGHT, Callback, caughtMessageIncludes, fail, NO_VALUE, reportSnapshot, tryCall } from "../core/imports";
import { reflect } from "../core/reflect";

export function expect<T>(actual: T): Expectation<T> {
  return new Expectation<T>(actual);
}

export function expectFn(callback: Callback): Expectation<Callback> {
  WARNING("expectFn() is deprecated: expect() takes a function too.");
  return new Expectation<Callback>(callback);
}

export class Expectation<T> {
  _not: i32;

  constructor(public actual: T) {}

  get not(): Expectation<T> {
    const negated = new Expectation<T>(this.actual);
    negated._not = 1;
    return negated;
  }

  toBe(expected: T, message: string = ""): void {
    if (<i32>same<T>(this.actual, expected) == this._not) this.__fail("toBe", null, reflect<T>(expected), message);
  }

  toStrictEqual(expected: T, message: string = ""): void {
    if (<i32>equal<T>(this.actual, expected) == this._not) {
      this.__fail("toStrictEqual", null, reflect<T>(expected), message);
    }
  }

  toBlockEqual(expected: T, message: string = ""): void {
    WARNING("toBlockEqual() is deprecated: use toStrictEqual().");
    this.toStrictEqual(expected, message);
  }

  toBeTruthy(message: string = ""): void {
    if (<i32>truthy<T>(this.actual) == this._not) this.__fail("toBeTruthy", "Truthy", NO_VALUE, message);
  }

  toBeFalsy(message: string = ""): void {
    if (<i32>truthy<T>(this.actual) != this._not) this.__fail("toBeFalsy", "Falsy", NO_VALUE, message);
  }

  toBeNull(message: string = ""): void {
    if (!isReference<T>() && (!isInteger<T>() || isSigned<T>() || sizeof<T>() != sizeof<usize>())) {
      ERROR("toBeNull() needs a reference or a usize.");
    } else if (<i32>!changetype<usize>(this.actual) == this._not) {
      this.__fail("toBeNull", "null", NO_VALUE, message);
    }
  }

  toBeNaN(message: string = ""): void {
    if (!isFloat<T>()) ERROR("toBeNaN() needs a float.");
    else if (<i32>isNaN<T>(this.actual) == this._not) this.__fail("toBeNaN", "NaN", NO_VALUE, message);
  }

  toBeFinite(message: string = ""): void {
    if (!isFloat<T>()) ERROR("toBeFinite() needs a float.");
    else if (<i32>isFinite<T>(this.actual) == this._not) this.__fail("toBeFinite", "Finite", NO_VALUE, message);
  }

  toBeCloseTo(expected: T, places: i32 = 2, message: string = ""): void {
    if (!isFloat<T>()) {
      ERROR("toBeCloseTo() needs a float.");
    } else {
      let trouble: string | null = null;
      if (!isFinite<T>(this.actual)) trouble = "The actual value must be finite.";
      else if (!isFinite<T>(expected)) trouble = "The expected value must be finite.";
      if (changetype<usize>(trouble) || <i32>(abs<T>(expected - this.actual) < halfUnit(places)) == this._not) {
        this.__fail("toBeCloseTo", "close to", reflect<T>(expected), changetype<usize>(trouble) ? trouble : message);
      }
    }
  }

  toBeGreaterThan(expected: T, message: string = ""): void {
    const actual = this.__orderable("toBeGreaterThan", "greater than", expected);
    if (<i32>(actual > present<T>(expected)) == this._not) {
      this.__fail("toBeGreaterThan", "greater than", reflect<T>(expected), message);
    }
  }

  toBeGreaterThanOrEqual(expected: T, message: string = ""): void {
    const actual = this.__orderable("toBeGreaterThanOrEqual", "at least", expected);
    if (<i32>(actual >= present<T>(expected)) == this._not) {
      this.__fail("toBeGreaterThanOrEqual", "at least", reflect<T>(expected), message);
    }
  }

  toBeLessThan(expected: T, message: string = ""): void {
    const actual = this.__orderable("toBeLessThan", "less than", expected);
    if (<i32>(actual < present<T>(expected)) == this._not) {
      this.__fail("toBeLessThan", "less than", reflect<T>(expected), message);
    }
  }

  toBeLessThanOrEqual(expected: T, message: string = ""): void {
    const actual = this.__orderable("toBeLessThanOrEqual", "at most", expected);
    if (<i32>(actual <= present<T>(expected)) == this._not) {
      this.__fail("toBeLessThanOrEqual", "at most", reflect<T>(expected), message);
    }
  }

  toHaveLength(expected: i32, message: string = ""): void {
    const actual = this.__notNull("toHaveLength");
    let length: i32;
    if (actual instanceof ArrayBuffer) length = actual.byteLength;
    else length = <i32>actual.length;
    if (<i32>(length == expected) == this._not) {
      fail("toHaveLength", this._not, reflect<i32>(length), null, reflect<i32>(expected), message);
    }
  }

  toInclude<U>(expected: U, message: string = ""): void {
    if (<i32>contains(this.__notNull("toInclude"), expected) == this._not) {
      this.__fail("toInclude", "including", reflect<U>(expected), message);
    }
  }

  toContain(expected: valueof<T>, message: string = ""): void {
    if (<i32>contains(this.__notNull("toContain"), expected) == this._not) {
      this.__fail("toContain", "including", reflect(expected), message);
    }
  }

  toIncludeEqual<U>(expected: U, message: string = ""): void {
    if (<i32>containsEqual(this.__notNull("toIncludeEqual"), expected) == this._not) {
      this.__fail("toIncludeEqual", "including", reflect<U>(expected), message);
    }
  }

  toContainEqual<U>(expected: U, message: string = ""): void {
    if (<i32>containsEqual(this.__notNull("toContainEqual"), expected) == this._not) {
      this.__fail("toContainEqual", "including", reflect<U>(expected), message);
    }
  }

  toThrow(message: string = ""): void {
    if (<i32>!tryCall(this.__notNull("toThrow")) == this._not) {
      fail("toThrow", this._not, CAUGHT, "Throws", NO_VALUE, message);
    }
  }

  toThrowWith(text: string, message: string = ""): void {
    if (<i32>(!tryCall(this.__notNull("toThrowWith")) && caughtMessageIncludes(text)) == this._not) {
      fail("toThrowWith", this._not, CAUGHT, "Throws with message:", reflect<string>(text), message);
    }
  }

  toMatchSnapshot(name: string | null = null): void {
    if (this._not) fail("toMatchSnapshot", 1, NO_VALUE, null, NO_VALUE, "Snapshots cannot be negated.");
    reportSnapshot(reflect<T>(this.actual, false), name);
  }

  // The underscores leave plain names to a project's subclass.

  private __fail(matcher: string, relation: string | null, expected: i32, message: string | null): void {
    fail(matcher, this._not, reflect<T>(this.actual), relation, expected, message);
  }

  // These two guards fail with or without `not`.

  private __notNull(matcher: string): nonnull<T> {
    if (isNullable<T>()) {
      if (!changetype<usize>(this.actual)) {
        fail(matcher, this._not, NO_VALUE, null, NO_VALUE, "The actual value must not be null.");
      }
    }
    return present<T>(this.actual);
  }

  private __orderable(matcher: string, relation: string, expected: T): nonnull<T> {
    let trouble: string | null = null;
    if (isNullable<T>()) {
      if (!changetype<usize>(expected)) trouble = "Value comparison fails, expected value is null.";
      else if (!changetype<usize>(this.actual)) trouble = "Value comparison fails, actual value is null.";
    } else if (isFloat<T>()) {
      if (isNaN<T>(expected)) trouble = "Value comparison fails, expected value is NaN.";
      else if (isNaN<T>(this.actual)) trouble = "Value comparison fails, actual value is NaN.";
    }
    if (changetype<usize>(trouble)) this.__fail(matcher, relation, reflect<T>(expected), trouble);
    return present<T>(this.actual);
  }
}

function present<T>(value: T): nonnull<T> {
  return changetype<nonnull<T>>(value);
}

/** Half a unit in the given decimal place. `Math.pow` would cost every such spec its tables. */
function halfUnit(places: i32): f64 {
  let scale = 1.0;
  for (let left = min(abs(places), 400); left > 0; left--) scale *= 10;
  return places < 0 ? 0.5 * scale : 0.5 / scale;
}
