// What custom assertions are built from.

import { equal } from "../core/equal";
import * as host from "../core/imports";
import { reflect } from "../core/reflect";

export function log<T>(value: T): void {
  const id = reflect<T>(value, false);
  host.attachStack(id);
  host.logValue(id);
}

export namespace Actual {
  export function report<T>(value: T): void {
    host.reportActual(reflect<T>(value));
  }

  export function clear(): void {
    host.clearActual();
  }
}

export namespace Expected {
  export function report<T>(value: T, negated: i32 = 0): void {
    host.reportExpected(reflect<T>(value), negated);
  }

  export function reportTruthy(negated: i32 = 0): void {
    host.reportTruthy(negated);
  }

  export function reportFalsy(negated: i32 = 0): void {
    host.reportFalsy(negated);
  }

  export function reportFinite(negated: i32 = 0): void {
    host.reportFinite(negated);
  }

  export function reportSnapshot<T>(value: T, name: string | null = null): void {
    host.reportSnapshot(reflect<T>(value, false), name);
  }

  export function clear(): void {
    host.clearExpected();
  }
}

export namespace Reflect {
  @inline export const FAILED_MATCH = 0;

  @inline export const SUCCESSFUL_MATCH = 1;

  @inline export const DEFER_MATCH = 2;

  // The walk keeps its own records, so the last parameters of these two are only accepted.

  export function equals<T>(left: T, right: T, stack: usize[] | null = null, cache: usize[] | null = null): i32 {
    return equal<T>(left, right) ? SUCCESSFUL_MATCH : FAILED_MATCH;
  }

  export function toReflectedValue<T>(value: T, seen: Map<usize, i32> | null = null): i32 {
    return reflect<T>(value, false);
  }

  export function attachStackTrace(id: i32): void {
    host.attachStack(id);
  }
}
