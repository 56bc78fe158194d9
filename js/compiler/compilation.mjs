// One call of asc, with its files served and recorded by us and its outputs kept in memory.

import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { adaptConfig } from "./asconfig.mjs";
import { Inputs } from "./inputs.mjs";
import { reflection } from "./reflection.mjs";
import { findUnusedExpectations } from "./unused-expectations.mjs";

/**
 * @typedef {typeof import("assemblyscript")} Compiler
 * @typedef {{ asc: typeof import("assemblyscript/asc"), compiler: Compiler }} Toolchain
 * @typedef {{ arguments: string[] }} Request
 */

// The names under which assay's arguments refer to the guest library.
const GUEST_LIBRARY = "~assay";
const GUEST_ENTRY = "~lib/assay/entry.ts";
const GUEST_FOLDER = fileURLToPath(new URL("../../guest/", import.meta.url));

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
   * @param {import("./reuse.mjs").Reuse} reuse
   * @param {Request} request
   */
  constructor(toolchain, reuse, request) {
    this.toolchain = toolchain;
    this.reuse = reuse;
    this.request = request;
    this.inputs = new Inputs();
    /** @type {Map<string, Uint8Array | string>} */
    this.outputs = new Map();
    /** @type {string[]} */
    this.warnings = [];
    this.hasOwnTransform = request.arguments.includes("--transform");
    this.hasParsed = false;
  }

  async run() {
    const { asc, compiler } = this.toolchain;
    const standardFiles = { ...asc.libraryFiles };
    const stderr = asc.createMemoryStream();
    this.reuse.isSafe = () => !this.hasOwnTransform;
    let failed = true;
    try {
      const { error } = await asc.main(this.request.arguments, {
        stdout: stderr,
        stderr,
        readFile: (name, folder) => this.read(name, folder),
        listFiles: (name, folder) => this.list(name, folder),
        writeFile: (name, contents) => void this.outputs.set(path.basename(name), contents),
        transforms: /** @type {any[]} */ ([reflection(compiler), { afterParse: this.afterParse.bind(this) }]),
      });
      failed = Boolean(error);
    } catch (error) {
      stderr.write(error instanceof Error ? error.message : String(error));
    }
    // asc adds the files of `--lib` to its standard library for good, where the next build would find them stale.
    for (const name of Object.keys(asc.libraryFiles)) delete asc.libraryFiles[name];
    Object.assign(asc.libraryFiles, standardFiles);
    return this.reply(failed, stderr.toString());
  }

  /** @param {import("assemblyscript").Parser} parser */
  afterParse(parser) {
    this.hasParsed = true;
    this.warnings.push(...findUnusedExpectations(this.toolchain.compiler, parser.sources));
  }

  /**
   * @param {string} name
   * @param {string} folder
   */
  read(name, folder) {
    if (folder === GUEST_LIBRARY) return readGuestFile(name);
    if (name === GUEST_ENTRY) return readGuestFile("assay/entry.ts");
    const file = path.resolve(folder, name);
    const text = this.inputs.read(file);
    if (text === null || this.hasParsed || !name.endsWith(".json")) return text;
    const config = adaptConfig(text, file, this.request.arguments, this.inputs);
    this.hasOwnTransform ||= config.hasOwnTransform;
    return config.text;
  }

  /**
   * @param {string} name
   * @param {string} folder
   */
  list(name, folder) {
    return name === GUEST_LIBRARY ? ["assay-globals.ts"] : this.inputs.listSources(path.resolve(folder, name));
  }

  /**
   * @param {boolean} failed
   * @param {string} diagnostics
   */
  reply(failed, diagnostics) {
    const outputs = ["output.wasm", "output.wasm.map", "output.wat"].map((name) =>
      Buffer.from(this.outputs.get(name) ?? ""),
    );
    const { files, contents, listings } = this.inputs;
    return {
      reply: {
        failed,
        diagnostics,
        warnings: this.warnings,
        outputLengths: outputs.map((output) => output.length),
        inputs: { files: [...files], listings: [...listings], complete: !this.hasOwnTransform },
      },
      bytes: [...outputs, ...contents],
    };
  }
}
