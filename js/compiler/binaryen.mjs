// Binaryen ships its WebAssembly as one literal of many megabytes, which takes V8 longer to parse than a spec takes to
// build. Here the literal is cut out and decoded, and an empty module is left in its place.

import { createRequire } from "node:module";
import path from "node:path";

/** @type {typeof import("node:fs")} */
const fs = createRequire(import.meta.url)("node:fs");

/** @typedef {(source: Buffer, start: number) => { wasm: Buffer<ArrayBuffer>, end: number } | undefined} Decode */

/**
 * Every module starts with the same eight bytes, which alone are an empty one.
 * @type {{ header: string, padding: string, decode: Decode }[]}
 */
const SPELLINGS = [
  { header: "AGFzbQEAAAA", padding: "=", decode: fromBase64 },
  { header: "\\0asm\x01\\0\\0\\0", padding: "", decode: fromTemplate },
];

/** Both headers come early, so a miss costs no search through the whole literal. */
const HEAD = 1 << 20;

/**
 * The file that the compiler in `folder` imports.
 * @param {string} folder
 */
export function findBinaryen(folder) {
  const folders = createRequire(path.join(fs.realpathSync(folder), "package.json")).resolve.paths("binaryen") ?? [];
  const file = folders.map((it) => path.join(it, "binaryen/index.js")).find(fs.existsSync);
  if (!file) throw new Error("the compiler's package `binaryen` is missing. Install assemblyscript again");
  return fs.realpathSync(file);
}

/**
 * Gives nothing if the literal is spelled in another way.
 * @param {string} file
 */
export function splitBinaryen(file) {
  const whole = fs.readFileSync(file);
  for (const { header, padding, decode } of SPELLINGS) {
    const start = whole.subarray(0, HEAD).indexOf(header);
    const found = start < 0 ? undefined : decode(whole, start);
    if (!found) continue;
    const source = whole.toString("utf8", 0, start) + header + padding + whole.toString("utf8", found.end);
    return { source, wasm: found.wasm };
  }
  return undefined;
}

/** @type {Decode} */
function fromBase64(source, start) {
  const end = source.indexOf('"', start);
  return end < 0 ? undefined : { wasm: Buffer.from(source.toString("latin1", start, end), "base64"), end };
}

const [BACKTICK, BACKSLASH, X] = Buffer.from("`\\x");
const UNKNOWN = -1 << 16;
const ESCAPES = lookUp("0btnvfr\\`$", Buffer.from("\0\b\t\n\v\f\r\\`$"));
const DIGITS = lookUp("0123456789ABCDEF", Array(16).keys());

/**
 * A template whose characters are the bytes.
 * @type {Decode}
 */
function fromTemplate(source, start) {
  const wasm = Buffer.allocUnsafe(source.length);
  let length = 0;
  for (let at = start; at < source.length;) {
    let byte = source[at++];
    if (byte === BACKSLASH) {
      byte = source[at++];
      byte = byte === X ? DIGITS[source[at++]] * 16 + DIGITS[source[at++]] : ESCAPES[byte];
      if (byte < 0) break;
    } else if (byte === BACKTICK) {
      return { wasm: wasm.subarray(0, length), end: at - 1 };
    } else if (byte > 127 || byte === 13) {
      // JavaScript does not read these as they stand.
      break;
    }
    wasm[length++] = byte;
  }
  return undefined;
}

/**
 * @param {string} characters
 * @param {Iterable<number>} values
 */
function lookUp(characters, values) {
  const table = new Int32Array(256).fill(UNKNOWN);
  for (const [index, value] of [...values].entries()) table[characters.charCodeAt(index)] = value;
  return table;
}
