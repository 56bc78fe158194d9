export * from "./shared/contexts";
export { expect, Expectation, Expectation as NegatedExpectation } from "./shared/expectation";
export { describe, fdescribe, xdescribe } from "./shared/suites";
export {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  only as fit,
  skip as xit,
  skip as xtest,
  test,
  test as it,
} from "./shared/tests";
