// The assertions behind every library but `expect`. One that passes makes no host call, unless it must catch.

import { CAUGHT, Callback, fail, NEGATED_BY_NAME, NO_VALUE, tryCall } from "../../core/imports";
import { reflect } from "../../core/reflect";
import { countAssertion } from "../../isolated/running";
import { looselyEqual } from "./loose";
import { deeplyEqual, nullish, strictlyEqual, truthy, typeName } from "./rules";

/** Each method takes the assertion's name, and most then whether its rule should hold. */
@final
export class Checks {
  /** Whether the latest failure came from these checks. */
  hasFailed: bool;

  /** Assertions of a `library` with a name have a default message. Those that are `counted` count towards a plan. */
  constructor(
    private library: string,
    private counted: bool,
  ) {}

  truthy<T>(name: string, wanted: bool, value: T, message: string | null): void {
    if (this.misses(wanted, truthy<T>(value))) {
      this.report(name, true, reflect<T>(value), wanted ? "Truthy" : "Falsy", NO_VALUE, message);
    }
  }

  /** Has no default message. */
  nullish<T>(name: string, value: T, message: string | null): void {
    if (this.misses(true, nullish<T>(value))) fail(name, 0, reflect<T>(value), "null", NO_VALUE, message);
  }

  strict<T>(name: string, wanted: bool, actual: T, expected: T, message: string | null): void {
    this.related<T, T>(name, wanted, strictlyEqual<T>(actual, expected), actual, null, expected, message);
  }

  loose<A, E>(name: string, wanted: bool, actual: A, expected: E, message: string | null): void {
    this.related<A, E>(name, wanted, looselyEqual<A, E>(actual, expected), actual, null, expected, message);
  }

  deep<T>(name: string, wanted: bool, actual: T, expected: T, message: string | null): void {
    this.related<T, T>(name, wanted, deeplyEqual<T>(actual, expected), actual, null, expected, message);
  }

  typed<T>(name: string, wanted: bool, value: T, expected: string, message: string | null): void {
    this.related<T, string>(name, wanted, typeName<T>() == expected, value, "of type", expected, message);
  }

  /** For any rule between two values. Without a `relation` they are shown as a diff. */
  related<A, E>(
    name: string,
    wanted: bool,
    holds: bool,
    actual: A,
    relation: string | null,
    expected: E,
    message: string | null,
  ): void {
    if (this.misses(wanted, holds)) {
      this.report(name, wanted, reflect<A>(actual), relation, reflect<E>(expected), message);
    }
  }

  throws(name: string, wanted: bool, callback: Callback, message: string | null): void {
    this.threw(name, wanted, !tryCall(callback), message);
  }

  /** Judges the latest `tryCall`. */
  threw(name: string, wanted: bool, threw: bool, message: string | null): void {
    if (this.misses(wanted, threw)) this.report(name, wanted, CAUGHT, "Throws", NO_VALUE, message);
  }

  fail(name: string, message: string | null): void {
    if (this.misses(true, false)) this.report(name, true, NO_VALUE, null, NO_VALUE, message);
  }

  private misses(wanted: bool, holds: bool): bool {
    if (this.counted) countAssertion();
    return wanted != holds;
  }

  private report(
    name: string,
    wanted: bool,
    actual: i32,
    relation: string | null,
    expected: i32,
    message: string | null,
  ): void {
    if (!changetype<usize>(message) && this.library.length) message = this.library + " " + name + " assertion";
    this.hasFailed = true;
    fail(name, wanted ? 0 : NEGATED_BY_NAME, actual, relation, expected, message);
  }
}

/** For assertions that have no default message and do not count. */
@lazy export const plainChecks = new Checks("", false);
