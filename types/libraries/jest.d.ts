declare module "jest" {
  import { SuiteContext, TestContext } from "assay:contexts";
  import { Declare, Expectation, Hook, Modified, Tables } from "assay:signatures";

  export * from "assay:contexts";
  export { Expectation, Expectation as NegatedExpectation };
  export function expect<T>(actual: T): Expectation<T>;
  export const test: Modified<Declare<TestContext>, "only" | "skip" | "todo"> & Tables;
  export const it: typeof test;
  export const xtest: Declare<TestContext>;
  export const xit: Declare<TestContext>;
  export const fit: Declare<TestContext>;
  export const describe: Modified<Declare<SuiteContext>, "only" | "skip" | "todo"> & Tables;
  export const fdescribe: Declare<SuiteContext>;
  export const xdescribe: Declare<SuiteContext>;
  export const beforeAll: Hook<TestContext>;
  export const afterAll: Hook<TestContext>;
  export const beforeEach: Hook<TestContext>;
  export const afterEach: Hook<TestContext>;
}
