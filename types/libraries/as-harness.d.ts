declare module "as-harness" {
  import { SuiteContext, TestContext } from "assay:contexts";
  import { Declare, Hook, Modified, TestDeclaration } from "assay:signatures";

  export * from "assay:contexts";
  export { TestDeclaration };
  export const test: Modified<
    Declare<TestContext, TestDeclaration>,
    "only" | "skip" | "todo" | "expectFailure" | "fails" | "sequential"
  >;
  export const it: typeof test;
  export const describe: Modified<Declare<SuiteContext>, "only" | "skip" | "todo" | "sequential">;
  export const suite: typeof describe;
  export const sequential: Declare<SuiteContext>;
  export const beforeAll: Hook<TestContext>;
  export const afterAll: Hook<TestContext>;
  export const beforeEach: Hook<TestContext>;
  export const afterEach: Hook<TestContext>;
}
