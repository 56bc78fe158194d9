// Follows the modules that a project's transforms load or look for, and has them evaluated anew for another run.

import Module, { createRequire, register } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { findBinaryen } from "../binaryen.mjs";

const require = createRequire(import.meta.url);

/** The uses of `import.meta` that take only the module's path from it. */
const OWN_PATH = /(fileURLToPath\(|createRequire\(|,)\s*import\.meta\.url\s*\)|import\.meta\.(dir|file)name/g;

export class Modules {
  /**
   * @param {import("./watch.mjs").TransformWatch} watch
   * @param {string} compilerFolder
   */
  constructor(watch, compilerFolder) {
    this.watch = watch;
    /** @type {import("../inputs.mjs").Inputs} */
    this.inputs = watch.inputs;
    const { port1, port2 } = new MessageChannel();
    this.resolutions = port1;
    this.generation = new Int32Array(new SharedArrayBuffer(4));
    this.readsOwnUrl = false;
    const folders = [require("node:fs").realpathSync(compilerFolder), path.dirname(findBinaryen(compilerFolder))];
    const compiler = folders.map((folder) => pathToFileURL(`${folder}/`).href);
    const data = { watch: port2, generation: this.generation, compiler };
    register("./resolve-hook.mjs", import.meta.url, { data, transferList: [port2] });
    this.watchRequire();
  }

  /** A module is loaded again under another URL. That would show in some, and `require` cannot do it for an ES module. */
  canForget() {
    const { isModuleNamespaceObject } = require("node:util").types;
    return !this.readsOwnUrl && !Object.values(require.cache).some((it) => isModuleNamespaceObject(it?.exports));
  }

  /** Has every module evaluated again when it is next asked for. */
  forget() {
    Atomics.add(this.generation, 0, 1);
    for (const file of Object.keys(require.cache)) delete require.cache[file];
  }

  /** Takes in the imports since the last call. */
  catchUp() {
    for (let next = receiveMessageOnPort(this.resolutions); next; next = receiveMessageOnPort(this.resolutions)) {
      const { specifier, parentURL, url, contents } = next.message;
      const folder = parentURL?.startsWith("file:") ? path.dirname(fileURLToPath(parentURL)) : ".";
      this.readsOwnUrl ||= /\bimport\.meta\b/.test(new TextDecoder().decode(contents).replace(OWN_PATH, ""));
      this.watch.unwatched(() =>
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
      this.watch.unwatched(() => {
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
}
