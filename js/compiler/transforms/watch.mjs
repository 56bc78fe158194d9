// Learns what a project's own transforms depend on. They are arbitrary programs, so this watches Node's doors to the
// outside: what passes through one that can be checked later is an input, and anything else voids the cache.

import Module, { createRequire, register, syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { findBinaryen } from "../binaryen.mjs";
import { Inputs } from "../inputs.mjs";

const require = createRequire(import.meta.url);

/** File functions that depend only on what is at their path, and those that work on what is open already. */
const LOOKS = /^(readFile|readdir|opendir|createReadStream|open|exists|access|l?stat|realpath)(Sync)?$/;
const HARMLESS = /^(read|readv|write|writev|close|fstat)(Sync)?$|^[A-Z_]/;

/** The uses of `import.meta` that take only the module's path from it. */
const OWN_PATH = /(fileURLToPath\(|createRequire\(|,)\s*import\.meta\.url\s*\)|import\.meta\.(dir|file)name/g;

/**
 * Everything that the transforms have seen since this worker started. A transform may remember what it saw during an
 * earlier build, so all of it is an input of every later one.
 */
export class TransformWatch {
  /** @param {string} compilerFolder */
  constructor(compilerFolder) {
    this.inputs = new Inputs();
    this.isPaused = false;
    const { port1, port2 } = new MessageChannel();
    this.resolutions = port1;
    this.generation = new Int32Array(new SharedArrayBuffer(4));
    this.readsOwnUrl = false;
    const folders = [require("node:fs").realpathSync(compilerFolder), path.dirname(findBinaryen(compilerFolder))];
    const compiler = folders.map((folder) => pathToFileURL(`${folder}/`).href);
    const data = { watch: port2, generation: this.generation, compiler };
    register("./resolve-hook.mjs", import.meta.url, { data, transferList: [port2] });
    this.watchRequire();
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

  /** A module is loaded again under another URL. That would show in some, and `require` cannot do it for an ES module. */
  canForgetModules() {
    const { isModuleNamespaceObject } = require("node:util").types;
    return !this.readsOwnUrl && !Object.values(require.cache).some((it) => isModuleNamespaceObject(it?.exports));
  }

  /** Has every module evaluated again when it is next asked for. */
  forgetModules() {
    Atomics.add(this.generation, 0, 1);
    for (const file of Object.keys(require.cache)) delete require.cache[file];
  }

  /** Takes in the imports since the last call. */
  catchUp() {
    for (let next = receiveMessageOnPort(this.resolutions); next; next = receiveMessageOnPort(this.resolutions)) {
      const { specifier, parentURL, url, contents } = next.message;
      const folder = parentURL?.startsWith("file:") ? path.dirname(fileURLToPath(parentURL)) : ".";
      this.readsOwnUrl ||= /\bimport\.meta\b/.test(new TextDecoder().decode(contents).replace(OWN_PATH, ""));
      this.unwatched(() =>
        url
          ? this.resolved(specifier, folder, fileURLToPath(url), Buffer.from(contents))
          : this.missed(specifier, folder),
      );
    }
  }

  /**
   * Records where an optional module would appear.
   * @param {string} specifier
   * @param {string} folder
   */
  missed(specifier, folder) {
    const given = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
    if (given.startsWith(".") || path.isAbsolute(given)) {
      // `require` tries several endings, and the inside of a folder.
      for (const place of [`${given}/..`, given]) this.inputs.list(path.resolve(folder, place));
    } else if (given.startsWith("#") || this.inputs.findPackage(given, folder)) {
      this.inputs.complete = false;
    } else {
      this.inputs.findUpwards(`node_modules/${given}/index.js`, folder);
    }
  }

  /**
   * Records a module under the path that led to it, since a link on the way may come to point elsewhere.
   * @param {string} specifier
   * @param {string} folder
   * @param {string} file
   * @param {Buffer} [contents]
   */
  resolved(specifier, folder, file, contents) {
    this.inputs.read(file, contents);
    if (specifier.startsWith(".")) {
      this.inputs.read(path.resolve(folder, specifier));
    } else if (specifier.startsWith("#")) {
      this.inputs.findUpwards("package.json", folder);
    } else if (!path.isAbsolute(specifier) && !specifier.startsWith("file:")) {
      const linked = this.inputs.findPackage(specifier, folder);
      if (linked) this.inputs.read(path.join(linked, path.relative(require("node:fs").realpathSync(linked), file)));
    }
  }

  watchRequire() {
    const loader = /** @type {any} */ (Module);
    const resolve = loader._resolveFilename;
    /** @type {(specifier: string, parent?: Module, isMain?: boolean, options?: { paths?: string[] }) => string} */
    loader._resolveFilename = (specifier, parent, isMain, options) =>
      this.unwatched(() => {
        const folder = options?.paths?.[0] ?? parent?.path ?? ".";
        try {
          const file = resolve.call(loader, specifier, parent, isMain, options);
          if (path.isAbsolute(file)) this.resolved(specifier, folder, file);
          return file;
        } catch (error) {
          this.missed(specifier, folder);
          throw error;
        }
      });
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
