declare module "mocha" {
  import { SuiteContext, TestContext } from "assay:contexts";
  import { Declare, Hook, Modified } from "assay:signatures";

  export * from "assay:contexts";
  export const it: Modified<Declare<TestContext>, "only" | "skip">;
  export const specify: typeof it;
  export const xit: Declare<TestContext>;
  export const xspecify: Declare<TestContext>;
  export const describe: Modified<Declare<SuiteContext>, "only" | "skip">;
  export const context: typeof describe;
  export const xdescribe: Declare<SuiteContext>;
  export const xcontext: Declare<SuiteContext>;
  export const before: Hook<TestContext>;
  export const after: Hook<TestContext>;
  export const beforeEach: Hook<TestContext>;
  export const afterEach: Hook<TestContext>;
}
