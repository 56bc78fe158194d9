// Everything that the guest core asks of the host.

export type Callback = () => void;

/** Stands for a reflected value where there is none. */
@inline export const NO_VALUE = -1;
/** Stands for what the latest `tryCall` caught. */
@inline export const CAUGHT = -2;
/** For `fail`: negated by a matcher whose own name says so, such as `notEqual`. 1 puts `not.` before the name. */
@inline export const NEGATED_BY_NAME = 2;

@external("__aspect", "reportGroupTypeNode")
export declare function declareGroup(name: string, body: Callback): void;

@external("__aspect", "reportTestTypeNode")
export declare function declareTest(name: string, body: Callback): void;

@external("__aspect", "reportNegatedTestNode")
export declare function declareNegatedTest(name: string, body: Callback, message: string | null): void;

@external("__aspect", "reportTodo")
export declare function declareTodo(name: string): void;

@external("__aspect", "beforeAll")
export declare function beforeAll(hook: Callback): void;

@external("__aspect", "beforeEach")
export declare function beforeEach(hook: Callback): void;

@external("__aspect", "afterEach")
export declare function afterEach(hook: Callback): void;

@external("__aspect", "afterAll")
export declare function afterAll(hook: Callback): void;

/** Whether the callback returned, rather than threw. */
@external("__aspect", "tryCall")
export declare function tryCall(callback: Callback): bool;

@external("__aspect", "errorMessageIncludes")
export declare function caughtMessageIncludes(text: string): bool;

@external("__aspect", "createReflectedValue")
export declare function createReference(
  isNull: bool,
  hasKeys: bool,
  nullable: bool,
  offset: i32,
  pointer: usize,
  signed: bool,
  size: i32,
  kind: i32,
  typeId: i32,
  typeName: string,
  value: usize,
  hasValues: bool,
  isManaged: bool,
): i32;

@external("__aspect", "createReflectedNumber")
export declare function createNumber(signed: bool, size: i32, kind: i32, typeName: string, value: f64): i32;

@external("__aspect", "createReflectedLong")
export declare function createLong(signed: bool, size: i32, kind: i32, typeName: string, low: i32, high: i32): i32;

@external("__aspect", "pushReflectedObjectKey")
export declare function pushKey(parent: i32, key: i32): void;

@external("__aspect", "pushReflectedObjectValue")
export declare function pushValue(parent: i32, value: i32): void;

/** Names an object's class, where the static type may be a base class or an interface. */
@external("assay", "nameClass")
export declare function nameClass(object: i32, name: string): void;

@external("__aspect", "attachStackTraceToReflectedValue")
export declare function attachStack(value: i32): void;

@external("__aspect", "logReflectedValue")
export declare function logValue(value: i32): void;

@external("__aspect", "reportActualReflectedValue")
export declare function reportActual(value: i32): void;

@external("__aspect", "reportExpectedReflectedValue")
export declare function reportExpected(value: i32, negated: i32): void;

@external("__aspect", "reportExpectedTruthy")
export declare function reportTruthy(negated: i32): void;

@external("__aspect", "reportExpectedFalsy")
export declare function reportFalsy(negated: i32): void;

@external("__aspect", "reportExpectedFinite")
export declare function reportFinite(negated: i32): void;

@external("__aspect", "reportExpectedSnapshot")
export declare function reportSnapshot(value: i32, name: string | null): void;

@external("__aspect", "clearActual")
export declare function clearActual(): void;

@external("__aspect", "clearExpected")
export declare function clearExpected(): void;

@external("__aspect", "debug")
export declare function debug(): void;

/**
 * Ends the running callback with a failed assertion; it does not return.
 * `relation` is absent when the two values should have been equal.
 */
@external("assay", "fail")
export declare function fail(
  matcher: string,
  negated: i32,
  actual: i32,
  relation: string | null,
  expected: i32,
  message: string | null,
): void;
