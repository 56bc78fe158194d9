declare namespace assay {
  /** Declares one for each row. `%s` in the name stands for the row, and `$member` for one of its members. */
  type Each = <T>(rows: T[], name: string, body: (row: T) => void) => void;

  interface Marked {
    (name: string, body: () => void): void;
    readonly each: Each;
  }
}

declare module "assay" {
  type Mockable = (...parameters: never[]) => unknown;

  /** Sends every call of `original` to `replacement`, until the test ends, or the group if no test is running. */
  export function mock<F extends Mockable>(original: F, replacement: F): void;
  /** Counts the calls of `original`, and lets them through. */
  export function spy(original: Mockable): void;
  /** How often `original` has been called since it was last mocked or spied on. */
  export function callCount(original: Mockable): i32;

  /** A test that runs `body` on many drawn examples, and shrinks one that fails. */
  export function property(name: string, body: (g: Gen) => void, examples?: i32): void;
  export namespace property {
    function only(name: string, body: (g: Gen) => void, examples?: i32): void;
    function skip(name: string, body: (g: Gen) => void, examples?: i32): void;
  }

  /** What a property draws its values from. Every range includes both its ends. */
  export class Gen {
    private constructor();
    int<T extends number = i32>(min?: number, max?: number): T;
    /** Without either end it gives NaN too. */
    float<T = f64>(min?: f64, max?: f64): T;
    bool(): boolean;
    /** Any well-formed text. Its length counts UTF-16 units, as `length` does. */
    string(minLength?: i32, maxLength?: i32): string;
    /** Text of the characters in `alphabet`, which shrinks towards the first. Its length counts characters. */
    stringOf(alphabet: string, minLength?: i32, maxLength?: i32): string;
    bytes(minLength?: i32, maxLength?: i32): Uint8Array;
    array<T>(element: (g: Gen) => T, minLength?: i32, maxLength?: i32): T[];
    /** One of `items`, which shrinks towards the first. */
    pick<T>(items: T[]): T;
    /** Discards the example unless `condition` holds. */
    assume(condition: bool): void;
  }
}
