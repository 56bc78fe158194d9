export * from "./shared/contexts";
export { fail } from "./node/strict";
export { expect, Expectation as Matchers, Expectation as NegatedMatchers } from "./shared/expectation";
export { test as it } from "./shared/pending";
export { describe, fdescribe, xdescribe } from "./shared/suites";
export { afterAll, afterEach, beforeAll, beforeEach, only as fit, skip as xit } from "./shared/tests";
