// Learns what a project's own transforms depend on. They are arbitrary programs, so this watches Node's doors to the
// outside: what passes through one that can be checked later is an input, and anything else voids the cache.

import { createRequire, syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Inputs } from "../inputs.mjs";
import { Modules } from "./modules.mjs";

const require = createRequire(import.meta.url);

/** File functions that depend only on what is at their path, and those that work on what is open already. */
const LOOKS = /^(readFile|readdir|opendir|createReadStream|open|exists|access|l?stat|realpath)(Sync)?$/;
const HARMLESS = /^(read|readv|write|writev|close|fstat)(Sync)?$|^[A-Z_]/;

/**
 * Everything that the transforms have seen since this worker started. A transform may remember what it saw during an
 * earlier build, so all of it is an input of every later one.
 */
export class TransformWatch {
  /** @param {string} compilerFolder */
  constructor(compilerFolder) {
    this.inputs = new Inputs();
    this.isPaused = false;
    this.modules = new Modules(this, compilerFolder);
    this.watchFiles(require("node:fs"));
    this.watchFiles(require("node:fs").promises);
    this.watchEnvironment();
    this.watchUnknowables();
    syncBuiltinESMExports();
  }

  /**
   * Runs our own work on the disk without taking it for a transform's.
   * @template T
   * @param {() => T} action
   */
  unwatched(action) {
    const wasPaused = this.isPaused;
    this.isPaused = true;
    try {
      return action();
    } finally {
      this.isPaused = wasPaused;
    }
  }

  /** @param {Record<string, any>} functions */
  watchFiles(functions) {
    for (const name of Object.keys(functions).filter((name) => !HARMLESS.test(name))) {
      this.before(functions, name, (place, options) => {
        if (typeof place === "number") return;
        const writes = name.startsWith("open") && !name.startsWith("opendir") && /^[wa]|\+|^[1-9]/.test(options);
        if (!LOOKS.test(name) || writes || options?.recursive) this.inputs.complete = false;
        else
          this.inputs.look(
            path.resolve(place instanceof URL ? fileURLToPath(place) : String(place)),
            options?.withFileTypes,
          );
      });
    }
  }

  watchEnvironment() {
    /** @type {Record<string, Function>} */
    const traps = {};
    for (const trap of /** @type {const} */ (["get", "has", "set", "getOwnPropertyDescriptor", "ownKeys"])) {
      /** @type {(variables: NodeJS.ProcessEnv, name?: string | symbol, value?: string) => unknown} */
      traps[trap] = (variables, name, value) => {
        if (!this.isPaused && typeof name === "string") this.inputs.noteVariable(name, variables);
        if (!this.isPaused && trap === "ownKeys") this.inputs.complete = false;
        return /** @type {Function} */ (Reflect[trap])(variables, name, trap === "set" ? value : variables);
      };
    }
    process.env = new Proxy(process.env, traps);
  }

  /** Other programs, the network, native code, chance and the date. */
  watchUnknowables() {
    /** @type {[any, string[]][]} */
    const doors = [
      [require("node:child_process"), ["exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"]],
      [require("node:net").Socket.prototype, ["connect"]],
      [require("node:worker_threads"), ["Worker"]],
      [require("node:crypto"), ["randomBytes", "randomInt", "randomUUID", "randomFillSync"]],
      [process, ["dlopen"]],
      [Math, ["random"]],
      [Date, ["now"]],
      [globalThis, ["Date"]],
    ];
    for (const [owner, names] of doors) {
      for (const name of names) {
        this.before(owner, name, (...given) => {
          // A date that is given, as the file system's are, is no look at the clock.
          if (name !== "Date" || given.length === 0) this.inputs.complete = false;
        });
      }
    }
  }

  /**
   * @param {Record<string, any>} owner
   * @param {string} name
   * @param {(...given: any[]) => void} notice Called before each call of that function that is not our own.
   */
  before(owner, name, notice) {
    if (typeof Object.getOwnPropertyDescriptor(owner, name)?.value !== "function") return;
    /** @param {any[]} given */
    const told = (given) => {
      if (!this.isPaused) this.unwatched(() => notice(...given));
      return given;
    };
    owner[name] = new Proxy(owner[name], {
      apply: (original, self, given) => Reflect.apply(original, self, told(given)),
      construct: (original, given, target) => Reflect.construct(original, told(given), target),
    });
  }
}
