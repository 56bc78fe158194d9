declare module "ava" {
  import { Check, Comparison, Declare, Hook, MixedComparison, Modified, Note, ThrowCheck } from "assay:signatures";

  export type TestFn = (context: ExecutionContext) => void;
  export type HookFn = (context: ExecutionContext) => void;
  export type MacroFn<T> = (context: ExecutionContext, args: Array<T>) => void;
  export type TitleFn<T> = (providedTitle: string, args: Array<T>) => string;

  export class Macro<T> {
    constructor(exec: MacroFn<T>, title?: TitleFn<T> | null);
    readonly exec: MacroFn<T>;
    readonly title: TitleFn<T> | null;
  }

  export class Meta {
    readonly file: string;
    readonly snapshotDirectory: string;
  }

  /** Text that hooks leave for their test. */
  export class ContextBox {
    readonly isSet: bool;
    has(key: string): bool;
    get(key: string, fallback?: string): string;
    set(key: string, value: string): void;
    delete(key: string): void;
    clear(): void;
  }

  export class ExecutionContext {
    readonly title: string;
    readonly context: ContextBox;
    readonly passed: bool;
    readonly error: usize;
    readonly attempt: i32;
    log(message: string): void;
    pass: Note;
    fail: Note;
    assert: Check;
    truthy: Check;
    falsy: Check;
    true(value: bool, message?: string | null): void;
    false(value: bool, message?: string | null): void;
    is: Comparison;
    not: Comparison;
    deepEqual: Comparison;
    notDeepEqual: Comparison;
    /** `expected` may leave things out. */
    like: MixedComparison;
    throws: ThrowCheck;
    notThrows: ThrowCheck;
  }

  interface WithMacros extends Declare<ExecutionContext> {
    use<T>(macro: Macro<T>, ...args: T[]): void;
    useNamed<T>(name: string, macro: Macro<T>, ...args: T[]): void;
  }
  type Focusable = Modified<WithMacros, "only" | "skip">;
  type Skippable = Modified<Hook<ExecutionContext>, "skip">;
  interface Chain extends Focusable {
    failing: Focusable;
    todo(name?: string): void;
    before: Skippable;
    beforeEach: Skippable;
    after: Modified<Skippable, "always">;
    afterEach: Modified<Skippable, "always">;
  }

  export const test: Chain & {
    serial: Chain;
    meta: Meta;
    macro<T>(exec: MacroFn<T>, title?: TitleFn<T> | null): Macro<T>;
  };
  export default test;
  export const sharedExecutionContext: ExecutionContext;
  export const sharedContextBox: ContextBox;
  export const sharedMeta: Meta;
}
