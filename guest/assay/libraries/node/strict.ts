// `node:assert/strict`.

import { Callback } from "../../core/imports";
import { plainChecks as checks } from "../shared/checks";

export default ok;

export function ok<T>(value: T, message: string | null = null): void {
  checks.truthy<T>("ok", true, value, message);
}

export function equal<T>(actual: T, expected: T, message: string | null = null): void {
  checks.strict<T>("equal", true, actual, expected, message);
}

export function notEqual<T>(actual: T, expected: T, message: string | null = null): void {
  checks.strict<T>("notEqual", false, actual, expected, message);
}

export function strictEqual<T>(actual: T, expected: T, message: string | null = null): void {
  checks.strict<T>("strictEqual", true, actual, expected, message);
}

export function notStrictEqual<T>(actual: T, expected: T, message: string | null = null): void {
  checks.strict<T>("notStrictEqual", false, actual, expected, message);
}

export function deepEqual<T>(actual: T, expected: T, message: string | null = null): void {
  checks.deep<T>("deepEqual", true, actual, expected, message);
}

export function notDeepEqual<T>(actual: T, expected: T, message: string | null = null): void {
  checks.deep<T>("notDeepEqual", false, actual, expected, message);
}

export function deepStrictEqual<T>(actual: T, expected: T, message: string | null = null): void {
  checks.deep<T>("deepStrictEqual", true, actual, expected, message);
}

export function notDeepStrictEqual<T>(actual: T, expected: T, message: string | null = null): void {
  checks.deep<T>("notDeepStrictEqual", false, actual, expected, message);
}

export function throws(callback: Callback, message: string | null = null): void {
  checks.throws("throws", true, callback, message);
}

export function doesNotThrow(callback: Callback, message: string | null = null): void {
  checks.throws("doesNotThrow", false, callback, message);
}

export function ifError<T>(value: T): void {
  checks.nullish<T>("ifError", value, null);
}

export function fail(message: string | null = null): void {
  checks.fail("fail", message);
}
