declare module "jasmine" {
  import { SuiteContext, TestContext } from "assay:contexts";
  import { Declare, Expectation, Hook, Note } from "assay:signatures";

  export * from "assay:contexts";
  export { Expectation as Matchers, Expectation as NegatedMatchers };
  export function expect<T>(actual: T): Expectation<T>;
  export const it: Declare<TestContext>;
  export const fit: Declare<TestContext>;
  export const xit: Declare<TestContext>;
  export const describe: Declare<SuiteContext>;
  export const fdescribe: Declare<SuiteContext>;
  export const xdescribe: Declare<SuiteContext>;
  export const beforeAll: Hook<TestContext>;
  export const afterAll: Hook<TestContext>;
  export const beforeEach: Hook<TestContext>;
  export const afterEach: Hook<TestContext>;
  export const fail: Note;
}
