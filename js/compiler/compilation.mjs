// One call of asc, with its files served and recorded by us and its outputs kept in memory.

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { refuseUtf16 } from "../encoding.mjs";
import { adaptConfig } from "./asconfig.mjs";
import { Instrumenter, surveyAlone } from "./coverage/instrumenter.mjs";
import { describe, Inputs } from "./inputs.mjs";
import { libraries } from "./libraries.mjs";
import { ClassNames } from "./class-names.mjs";
import { mocking } from "./mocking.mjs";
import { reflection } from "./reflection.mjs";
import { reservedExports } from "./reserved-exports.mjs";

/**
 * @typedef {typeof import("assemblyscript")} Compiler
 * @typedef {object} Toolchain What lasts from one build to the next.
 * @property {typeof import("assemblyscript/asc")} asc
 * @property {Compiler} compiler
 * @property {import("./coverage/counters.mjs").Binaryen} binaryen
 * @property {object} positions The transform that chooses what the source map covers.
 * @property {import("./reuse.mjs").Reuse} reuse
 * @property {import("./transforms/loaded.mjs").LoadedTransforms} transforms
 * @property {() => string[]} unusedExpectations Takes the warnings of the latest build.
 * @typedef {{ arguments: string[], run: number }} Request `run` is the same for all the builds of one run.
 */

// The names under which assay's arguments refer to the guest library.
const GUEST_LIBRARY = "~assay";
const GUEST_ENTRIES = ["~lib/assay/entry.ts", "~lib/assay/leaks.ts"];
const GUEST_FOLDER = fileURLToPath(new URL("../../guest/", import.meta.url));

/** The files that define as-pect's globals, from which editors add imports. */
const AS_PECT_GLOBALS =
  /\/node_modules\/@as-pect\/assembly\/assembly\/(index|internal\/(Actual|Expectation|Expected|log|Reflect|Test))\.ts$/;

/** asc prints a stack even for a mistake in its options. Only a transform's own frames are of use. */
const COMPILER_FRAMES = /^ +at .*\/(dist\/asc\.js|js\/compiler\/compilation\.mjs):.*\n?/gm;

/** How asc ends when its recursion meets code that is nested thousands of levels deep. */
const STACK_OVERFLOW = /^(FAILURE RangeError: )?Maximum call stack size exceeded(\n +at .*)*/m;
const TOO_DEEP = "The compiler ran out of stack: some code nests too deeply, or a transform recurses without end";

// Arguments of our own, which follow the file: to count what runs, and only to find what could.
const COVERAGE = "--coverage";
const SURVEY = "--survey";

const OUTPUTS = ["wasm", "wasm.map", "wat", "js", "d.ts"];

/** @type {Map<string, string | null>} */
const guestFiles = new Map();

/** @param {string} name */
function readGuestFile(name) {
  if (!guestFiles.has(name)) {
    try {
      guestFiles.set(name, readFileSync(path.join(GUEST_FOLDER, name), "utf8"));
    } catch {
      guestFiles.set(name, null);
    }
  }
  return guestFiles.get(name) ?? null;
}

export class Compilation {
  /**
   * @param {Toolchain} toolchain
   * @param {Request} request
   */
  constructor(toolchain, request) {
    this.toolchain = toolchain;
    this.request = request;
    this.inputs = new Inputs();
    /** @type {Map<string, Uint8Array | string>} */
    this.outputs = new Map();
    /** @type {string[]} */
    this.warnings = [];
    this.hasParsed = false;
    const { compiler, binaryen } = toolchain;
    this.instrumenter = request.arguments.includes(COVERAGE)
      ? new Instrumenter(compiler, binaryen, request.arguments[0])
      : null;
  }

  async run() {
    const [file, mode] = this.request.arguments;
    if (mode === SURVEY) return this.survey(file);
    return this.instrumenter?.during(() => this.build()) ?? this.build();
  }

  /** @param {string} file */
  async survey(file) {
    const { coverage, warning } = surveyAlone(this.toolchain.compiler, file, (await this.read(file, ".")) ?? "");
    return this.reply(false, warning, coverage);
  }

  async build() {
    const { asc, compiler, positions, reuse, transforms } = this.toolchain;
    const standardFiles = { ...asc.libraryFiles };
    const stderr = asc.createMemoryStream();
    reuse.isSafe = () => !transforms.watch;
    if (this.request.arguments.includes("--transform")) await transforms.startWatching();
    let failed = true;
    try {
      const ascArguments = this.request.arguments.filter((argument) => argument !== COVERAGE);
      const { error } = await asc.main(ascArguments, {
        stdout: stderr,
        stderr,
        readFile: (name, folder) => this.read(name, folder),
        listFiles: async (name, folder) => transforms.unwatched(() => this.list(name, folder)),
        writeFile: (name, contents) => void this.outputs.set(path.basename(name), contents),
        transforms: /** @type {any[]} */ ([
          libraries(compiler),
          reflection(compiler),
          mocking(this.toolchain),
          reservedExports,
          ClassNames,
          positions,
          { afterParse: this.afterParse.bind(this) },
        ]),
      });
      failed = Boolean(error);
    } catch (error) {
      stderr.write(error instanceof Error ? error.message : String(error));
    }
    // asc adds the files of `--lib` to its standard library for good, where the next build would find them stale.
    for (const name of Object.keys(asc.libraryFiles)) delete asc.libraryFiles[name];
    Object.assign(asc.libraryFiles, standardFiles);
    this.warnings.push(...this.toolchain.unusedExpectations(), ...(this.instrumenter?.warnings ?? []));
    const diagnostics = stderr.toString().replace(STACK_OVERFLOW, TOO_DEEP).replace(COMPILER_FRAMES, "");
    return this.reply(failed, diagnostics, this.instrumenter?.describe());
  }

  /** @param {import("assemblyscript").Parser} parser */
  afterParse(parser) {
    this.hasParsed = true;
    this.instrumenter?.survey(parser.sources);
  }

  /**
   * @param {string} name
   * @param {string} folder
   */
  async read(name, folder) {
    const { transforms } = this.toolchain;
    if (folder === GUEST_LIBRARY) return transforms.unwatched(() => readGuestFile(name));
    if (GUEST_ENTRIES.includes(name)) return transforms.unwatched(() => readGuestFile(name.replace("~lib/", "")));
    const file = path.resolve(folder, name);
    if (AS_PECT_GLOBALS.test(file.replaceAll(path.sep, "/"))) return 'export * from "assay-globals";';
    // What is not source is a config or is read by a transform, so it bears on the transforms that are loaded.
    const inputs = name.endsWith(".ts") ? this.inputs : (transforms.watch?.inputs ?? this.inputs);
    const bytes = transforms.unwatched(() => inputs.read(file));
    if (bytes && !this.hasParsed) this.checkEncoding(file, bytes);
    const text = bytes && new TextDecoder().decode(bytes);
    if (text === null || this.hasParsed || !name.endsWith(".json")) return text;
    const config = transforms.unwatched(() => adaptConfig(text, file, this.request.arguments, inputs));
    if (config.hasOwnTransform && bytes) (await transforms.startWatching()).inputs.read(file, bytes);
    return config.text;
  }

  /**
   * @param {string} file
   * @param {Buffer} bytes
   */
  checkEncoding(file, bytes) {
    refuseUtf16(file, bytes);
    if (!isUtf8(bytes)) this.warnings.push(`${path.relative(".", file)} is not UTF-8, so asc misreads some characters`);
  }

  /**
   * @param {string} name
   * @param {string} folder
   */
  list(name, folder) {
    if (name === GUEST_LIBRARY) return ["assay-globals.ts"];
    const names = this.inputs.list(path.resolve(folder, name));
    return names?.filter((name) => name.endsWith(".ts") && !name.endsWith(".d.ts")) ?? null;
  }

  /**
   * @param {boolean} failed
   * @param {string} diagnostics
   * @param {object} [coverage]
   */
  reply(failed, diagnostics, coverage) {
    const outputs = OUTPUTS.map((extension) => Buffer.from(this.outputs.get(`output.${extension}`) ?? ""));
    const { watch } = this.toolchain.transforms;
    watch?.modules.catchUp();
    const { description, contents } = describe(watch ? [this.inputs, watch.inputs] : [this.inputs]);
    return {
      reply: {
        failed,
        diagnostics,
        warnings: this.warnings,
        coverage,
        outputLengths: outputs.map((output) => output.length),
        inputs: description,
      },
      bytes: [...outputs, ...contents],
    };
  }
}
