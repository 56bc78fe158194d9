export * from "./shared/contexts";
export { HookFn as ModuleHookFn, TestContext as ModuleContext } from "./shared/contexts";
export { expect, Expectation, Expectation as NegatedExpectation } from "./shared/expectation";
export { test, test as it } from "./shared/pending";
export { describe, describe as suite } from "./shared/suites";
export { afterAll, afterEach, beforeAll, beforeEach } from "./shared/tests";

/** The compiler does the checking. */
export function assertType<T>(value: T): void {}
