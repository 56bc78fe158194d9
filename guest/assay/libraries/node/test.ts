export * from "../shared/contexts";
export { TestDeclaration } from "../../isolated/declare";
export { describe, describe as suite } from "../shared/suites";
export {
  afterAll as after,
  afterEach,
  beforeAll as before,
  beforeEach,
  expectFailure,
  only,
  skip,
  test,
  test as it,
  todo,
} from "../shared/tests";
