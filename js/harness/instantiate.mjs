// Instantiates a module as the project's config wants: through its `instantiate` hook, or with its `imports`.

import * as loader from "@assemblyscript/loader";
import { Linker } from "./linker.mjs";

/** @typedef {import("./protocol.js").Imports} Imports */
/** @typedef {import("./guest.mjs").Guest} Guest */

/**
 * @param {Guest} guest
 * @param {import("./protocol.js").Instantiate} order
 * @param {Uint8Array} binary
 * @param {Record<string, any>} config
 */
export async function instantiate(guest, order, binary, config) {
  const usesWasi = order.links.some((link) => link.to === "wasi");
  const wasi = usesWasi ? (await import("./wasi.mjs")).openWasi(guest, order.wasi) : {};
  const memory = new WebAssembly.Memory(order.memory);
  const linker = new Linker(guest, order.links, memory, wasi);

  /** @type {(...supplied: Imports[]) => Imports} */
  const createImports = (...supplied) => linker.merge(supplied);
  /** @type {(source: Uint8Array, imports?: Imports) => Promise<{ exports: object }>} */
  const load = async (source, imports = {}) => {
    // A hook may load modules of its own as well. Compiling on this thread is quickest, since V8 does it lazily.
    const given = await source;
    const module = ArrayBuffer.isView(given) ? new WebAssembly.Module(/** @type {any} */ (given)) : given;
    const isSpec = module instanceof WebAssembly.Module && WebAssembly.Module.exports(module).some(isOurs);
    const loaded = await loader.instantiate(module, isSpec ? linker.complete(imports) : imports);
    if (isSpec && !guest.memory) guest.adopt(loaded.instance.exports);
    return loaded;
  };

  if (config.instantiate === undefined) {
    /** @type {object | undefined} */
    let exports;
    const supplied =
      typeof config.imports === "function"
        ? await config.imports(
            later("memory", () => guest.memory),
            later("exports", () => exports),
          )
        : config.imports;
    ({ exports } = await load(binary, supplied ?? {}));
    return;
  }
  const result = await config.instantiate(memory, createImports, load, binary);
  const exports = (result?.instance ?? result)?.exports;
  if (exports?.["assay.memory"]) guest.adopt(exports);
  else if (!exports || !guest.memory) throw new Error("the config's `instantiate` must return the loader's result");
}

/** @param {WebAssembly.ModuleExportDescriptor} entry */
function isOurs(entry) {
  return entry.name === "assay.memory";
}

/**
 * Stands for an object that will exist by the time an import is called.
 * @param {string} name
 * @param {() => object | undefined} find
 */
function later(name, find) {
  /** @type {ProxyHandler<object>} */
  const handler = {
    get(_, key) {
      const target = find();
      if (!target) throw new Error(`\`${name}.${String(key)}\` exists only once the module does: read it in an import`);
      const member = Reflect.get(target, key);
      return key === "grow" && target instanceof WebAssembly.Memory ? member.bind(target) : member;
    },
  };
  return new Proxy({}, handler);
}
