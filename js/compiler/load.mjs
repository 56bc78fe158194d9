// Loads the project's compiler, cutting short two detours in how it ships its WebAssembly.
// Where a compiler or a Node does things differently, it simply loads as it always does.

import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { findBinaryen, splitBinaryen } from "./binaryen.mjs";

const require = createRequire(import.meta.url);

const EMPTY_MODULE_LENGTH = 8;

/**
 * @param {string} folder
 * @returns {Promise<Pick<import("./compilation.mjs").Toolchain, "asc" | "compiler" | "binaryen">>}
 */
export async function loadCompiler(folder) {
  /** @param {string} file */
  const load = (file) => import(pathToFileURL(file).href);
  const binaryen = findBinaryen(folder);
  const undo = [...skipLongLiteral(binaryen), ...skipFetch()];
  try {
    return {
      asc: await load(`${folder}/dist/asc.js`),
      compiler: await load(`${folder}/dist/assemblyscript.js`),
      // Not every version hands it to transforms.
      binaryen: (await load(binaryen)).default,
    };
  } finally {
    for (const restore of undo) restore();
  }
}

/** The compiler fetches a tiny module from a data URL, for which Node would load its whole HTTP client. */
function skipFetch() {
  /** @type {(url: string, imports?: WebAssembly.Imports) => Promise<unknown>} */
  const instantiate = async (url, imports) => {
    const module = new WebAssembly.Module(Buffer.from(url.split(";base64,")[1], "base64"));
    return { module, instance: new WebAssembly.Instance(module, imports) };
  };
  return [replace(globalThis, "fetch", () => String), replace(WebAssembly, "instantiateStreaming", () => instantiate)];
}

/**
 * V8 reads Binaryen's module on another thread while it parses the compiler's JavaScript.
 * @param {string} file
 */
function skipLongLiteral(file) {
  const split = splitBinaryen(file);
  if (!split) return [];
  const compiled = WebAssembly.compile(split.wasm);
  /** @param {Function} instantiate */
  const putBack = (instantiate) => async (/** @type {Uint8Array} */ bytes, /** @type {unknown} */ imports) =>
    bytes.byteLength === EMPTY_MODULE_LENGTH
      ? { instance: await instantiate(await compiled, imports) }
      : instantiate(bytes, imports);
  return [substitute(pathToFileURL(file).href, split.source), replace(WebAssembly, "instantiate", putBack)];
}

/**
 * Has `import` find `source` at `url`. Returns the function that undoes it.
 * @param {string} url
 * @param {string} source
 * @returns {() => void}
 */
function substitute(url, source) {
  const { registerHooks } = /** @type {{ registerHooks?: Function }} */ (require("node:module"));
  if (registerHooks) {
    /** @type {import("node:module").LoadHook} */
    const load = (asked, context, next) =>
      asked === url ? { format: "module", source, shortCircuit: true } : next(asked, context);
    const hooks = registerHooks({ load });
    return () => hooks.deregister();
  }
  // Before Node 22.15, hooks need a thread of their own, which costs more than is saved.
  /** @type {(readFile: Function) => (...given: unknown[]) => unknown} */
  const wrap =
    (readFile) =>
    (...given) =>
      String(given[0]) === url ? source : readFile(...given);
  return replace(require("node:fs/promises"), "readFile", wrap);
}

/**
 * Returns the function that undoes it.
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function) => Function} wrap
 */
function replace(owner, name, wrap) {
  const original = owner[name];
  owner[name] = wrap(original);
  return () => {
    owner[name] = original;
  };
}
