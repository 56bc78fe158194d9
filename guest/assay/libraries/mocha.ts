export * from "./shared/contexts";
export { test as it, test as specify } from "./shared/pending";
export { describe, describe as context, xdescribe, xdescribe as xcontext } from "./shared/suites";
export {
  afterAll as after,
  afterEach,
  beforeAll as before,
  beforeEach,
  skip as xit,
  skip as xspecify,
} from "./shared/tests";
