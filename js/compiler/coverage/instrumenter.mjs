// Adds coverage to one build, and describes the result to assay.

import path from "node:path";
import { Counters } from "./counters.mjs";
import { countingCompiler } from "./counting.mjs";
import { Survey } from "./survey.mjs";
import { Tracker } from "./tracker.mjs";

/**
 * @typedef {import("../compilation.mjs").Compiler} Compiler
 * @typedef {import("assemblyscript").Source} Source
 */

const DEPENDENCY = /^~lib\/|(^|\/)node_modules\//;

/** The first thing that asc finalises once all code is compiled, while static data can still be added. */
const FIRST_FINALISED = "~lib/rt/__rtti_base";

/**
 * Kept for as long as their trees are reused.
 * @type {WeakMap<Source, Survey>}
 */
const surveys = new WeakMap();

/**
 * Made once: a new class for each build would undo V8's optimisation of the compiler.
 * @type {ReturnType<typeof countingCompiler> | undefined}
 */
let CountingCompiler;

export class Instrumenter {
  /**
   * @param {Compiler} compiler
   * @param {import("./counters.mjs").Binaryen} binaryen
   * @param {string} spec
   */
  constructor(compiler, binaryen, spec) {
    this.compiler = compiler;
    this.binaryen = binaryen;
    this.spec = path.posix.normalize(spec);
    /** @type {import("./tracker.mjs").Measured} */
    this.measured = new Map();
    /** @type {Counters | undefined} */
    this.counters = undefined;
    /** @type {string[]} */
    this.warnings = [];
  }

  /**
   * Comes before the project's own transforms, so that what they generate has no points.
   * @param {Source[]} sources
   */
  survey(sources) {
    let base = 0;
    for (const source of sources) {
      const file = source.normalizedPath;
      if (file === this.spec || DEPENDENCY.test(file)) continue;
      const survey = surveys.get(source) ?? new Survey(this.compiler, source);
      surveys.set(source, survey);
      this.measured.set(source, { survey, base });
      base += survey.probeCount;
    }
  }

  /**
   * Makes the compiler that `build` starts a counting one.
   * @template T
   * @param {() => Promise<T>} build
   */
  async during(build) {
    const { prototype } = this.compiler.Compiler;
    const { compile } = prototype;
    const instrumenter = this;
    prototype.compile = function () {
      prototype.compile = compile;
      return instrumenter.compile(this);
    };
    try {
      return await build();
    } finally {
      prototype.compile = compile;
    }
  }

  /** @param {import("assemblyscript").Compiler} instance */
  compile(instance) {
    const { module, program } = instance;
    for (const source of this.measured.keys()) {
      if (program.sources.includes(source)) continue;
      this.warnings.push(`${source.normalizedPath} counts as uncovered, because a transform replaced the whole file`);
    }
    const counters = new Counters(this.compiler, this.binaryen, module);
    this.counters = counters;
    CountingCompiler ??= countingCompiler(this.compiler);
    Object.setPrototypeOf(instance, CountingCompiler.prototype);
    Object.assign(instance, { tracker: new Tracker(this.measured), counters });
    const { removeGlobal } = module;
    module.removeGlobal = (name) => {
      if (name === FIRST_FINALISED)
        counters.reserve((...data) => Number(instance.addAlignedMemorySegment(...data).offset));
      return removeGlobal.call(module, name);
    };
    instance.compile();
    counters.insertIncrements();
    return module;
  }

  describe() {
    const files = [...this.measured.values()].map(({ survey }) => survey.describe());
    return { files, address: 0, counters: [], ...this.counters?.describe() };
  }
}

/**
 * The points of a file that no spec imports.
 * @param {Compiler} compiler
 * @param {string} file
 * @param {string} text
 */
export function surveyAlone(compiler, file, text) {
  const parser = new compiler.Parser();
  parser.parseFile(text, path.posix.normalize(file), true);
  const [source] = parser.sources;
  const error = parser.diagnostics.find(({ category }) => category === compiler.DiagnosticCategory.Error);
  const place = `${source.normalizedPath}:${source.lineAt(error?.range?.start ?? 0)}`;
  return {
    coverage: { files: [new Survey(compiler, source).describe()], address: 0, counters: [] },
    warning: error ? `${place}: coverage leaves out what cannot be parsed: ${error.message}` : "",
  };
}
