// Loads the project's compiler. Two detours in how it ships its WebAssembly cost a tenth of a cold run, so they are cut
// short here. Where a compiler or a Node does things differently, it simply loads as it always does.

import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

/** @type {typeof import("node:fs/promises")} */
const files = createRequire(import.meta.url)("node:fs/promises");

const BASE64 = ";base64,";
const LITERAL = `"data:application/octet-stream${BASE64}`;
/** Every module starts with the same eight bytes, which alone are an empty one. */
const HEADER = "AGFzbQEAAAA";

/**
 * @param {string} folder
 * @returns {Promise<{ asc: typeof import("assemblyscript/asc"), compiler: typeof import("assemblyscript") }>}
 */
export async function loadCompiler(folder) {
  /** @param {string} name */
  const load = (name) => import(pathToFileURL(`${folder}/dist/${name}.js`).href);
  const undo = [...skipFetch(), ...skipLongLiteral()];
  try {
    return { asc: await load("asc"), compiler: await load("assemblyscript") };
  } finally {
    for (const restore of undo) restore();
  }
}

/** The compiler fetches a tiny module from a data URL, for which Node would load its whole HTTP client. */
function skipFetch() {
  /** @type {(url: string, imports?: WebAssembly.Imports) => Promise<unknown>} */
  const instantiate = (url, imports) => WebAssembly.instantiate(Buffer.from(url.split(BASE64)[1], "base64"), imports);
  return [replace(globalThis, "fetch", () => String), replace(WebAssembly, "instantiateStreaming", () => instantiate)];
}

/** Binaryen is megabytes of base64 in one string. V8 gets an empty module in its place, and is spared parsing it. */
function skipLongLiteral() {
  /** @type {Buffer | undefined} */
  let binaryen;
  /** @param {Function} readFile */
  const cutOut =
    (readFile) =>
    async (/** @type {unknown[]} */ ...given) => {
      const source = await readFile(...given);
      const found =
        Buffer.isBuffer(source) && String(given[0]).endsWith("/binaryen/index.js")
          ? source.indexOf(LITERAL + HEADER)
          : -1;
      const end = found < 0 ? -1 : source.indexOf('"', found + LITERAL.length);
      if (end < 0) return source;
      binaryen = Buffer.from(source.toString("latin1", found + LITERAL.length, end), "base64");
      return Buffer.concat([source.subarray(0, found), Buffer.from(`${LITERAL}${HEADER}=`), source.subarray(end)]);
    };
  /** @param {Function} instantiate */
  const putBack = (instantiate) => (/** @type {Uint8Array} */ bytes, /** @type {unknown} */ imports) =>
    instantiate(bytes.byteLength === 8 ? (binaryen ?? bytes) : bytes, imports);
  return [replace(files, "readFile", cutOut), replace(WebAssembly, "instantiate", putBack)];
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
