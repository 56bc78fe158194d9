/** Functions, globals and memories for a module to import, by module and name. */
export type Imports = Record<string, Record<string, unknown>>;

/** The module's exports, with the helpers of `@assemblyscript/loader`, such as `__getString`. */
export type Exports = Record<string, any>;

/** What `@assemblyscript/loader` gives for a module. */
export type Loaded = { exports: Exports; instance: WebAssembly.Instance; module: WebAssembly.Module };

export type Instantiate = (
  memory: WebAssembly.Memory,
  createImports: (...supplied: Imports[]) => Imports,
  instantiate: (binary: Uint8Array, imports?: Imports) => Promise<Loaded>,
  binary: Uint8Array,
) => Loaded | Promise<Loaded>;

export type MakeImports = (memory: WebAssembly.Memory, exports: Exports) => Imports | Promise<Imports>;

export type Measure = "lines" | "branches" | "functions" | "blocks" | "expressions" | "points";

export type Wasi = { args?: string[]; env?: Record<string, string>; preopens?: Record<string, string> };

export interface Config {
  /**
   * Globs of the spec files. Without it, every `.spec.ts` and `.test.ts` file runs that is not in `node_modules` or a
   * hidden or git-ignored folder.
   */
  entries?: string[];
  /** Globs of files to compile into every spec. Without any, the `.include.ts` files under `assembly/__tests__`. */
  include?: string[];
  /** Spec files whose path matches one of these are left out. */
  disclude?: RegExp[];
  /** How many milliseconds a test, a hook or top-level code may run. The default is 60000. */
  timeout?: number;
  /** Starts each test from the state that its `beforeAll` hooks left, and spreads the tests over the cores. */
  isolate?: boolean;
  /** Runs the tests of each group in a random order. */
  shuffle?: boolean;
  /** Decides that order and the examples of properties. Without it, each run has a new one. */
  seed?: number;
  /** How many examples a property runs, unless it says so itself. The default is 256. */
  examples?: number;
  /** Fails a test that leaves more live objects than it found. */
  detectLeaks?: boolean;
  /** Accepts `.only` even when `CI` is set. */
  allowOnly?: boolean;
  /**
   * `wasmtime`, `js`, `wazero`, or the path or package of a custom harness. The default is `wasmtime`, or `js` when the
   * config supplies imports.
   */
  harness?: string;
  /**
   * JavaScript imports for the specs, or a function that makes them for each instance. Its `memory` and `exports` can
   * be read once an import is called.
   */
  imports?: Imports | MakeImports;
  /**
   * as-pect's hook for instantiating each module, which takes the place of `imports`. One that supplies nothing but
   * `env.memory` is skipped, so its project runs on `wasmtime`.
   */
  instantiate?: Instantiate;
  /**
   * What a module that imports WASI may see. `preopens` maps the guest's name for a folder to the real one. Without
   * it there are no arguments, variables or files.
   */
  wasi?: Wasi;
  /** Globs of the source files to measure. Any at all turn coverage on. */
  coverage?: string[];
  /** The percentages below which a run with coverage fails. One number holds for lines, branches and functions. */
  coverageThreshold?: number | Partial<Record<Measure, number>>;
  /** A JavaScript reporter: a path, or the name of a package. */
  reporter?: string;
  /** Writes each spec's `.wasm` and `.wat` beside it. */
  outputBinary?: boolean;
}
