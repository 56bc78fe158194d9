declare module "vitest" {
  import { SuiteContext, TestContext } from "assay:contexts";
  import { Declare, Expectation, Hook, Modified, Tables } from "assay:signatures";

  export * from "assay:contexts";
  export { HookFn as ModuleHookFn, TestContext as ModuleContext } from "assay:contexts";
  export { Expectation, Expectation as NegatedExpectation };
  export function expect<T>(actual: T): Expectation<T>;

  interface Conditional<Context> {
    skipIf(condition: bool): (name: string, callback: ((context: Context) => void) | null) => void;
    runIf(condition: bool): (name: string, callback: ((context: Context) => void) | null) => void;
  }

  export const test: Modified<Declare<TestContext>, "only" | "skip" | "todo" | "fails" | "sequential" | "concurrent"> &
    Conditional<TestContext> &
    Tables;
  export const it: typeof test;
  export const describe: Modified<Declare<SuiteContext>, "only" | "skip" | "todo" | "sequential" | "concurrent"> &
    Conditional<SuiteContext> &
    Tables;
  export const suite: typeof describe;
  export const beforeAll: Hook<TestContext>;
  export const afterAll: Hook<TestContext>;
  export const beforeEach: Hook<TestContext>;
  export const afterEach: Hook<TestContext>;
  export function assertType<T>(value: T): void;
}
