// Finds the module that `--harness` names, and the runtime object in it.

import { statSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { redirect } from "../redirect.mjs";

/**
 * @typedef {object} Runtime
 * @property {unknown} [name]
 * @property {(flags: string[]) => void} [mutateCompilerArguments]
 * @property {(bytes: Uint8Array, options: object) => any} createHarness
 */

const EXTENSIONS = [".js", ".cjs", ".mjs", ".node", ".ts"];

/** @param {string} engine */
const builtIn = (engine) => new URL(`./built-in.mjs?engine=${engine}`, import.meta.url).href;

/** The names under which a custom harness imports ours, and the modules that stand in for them. */
const BUILT_IN = {
  "as-assay/harness": builtIn("wasmtime"),
  "@as-harness/js": builtIn("js"),
  "@as-harness/wasmtime": builtIn("wasmtime"),
  "@as-harness/wazero": builtIn("wazero"),
};

const require = createRequire(path.resolve("package.json"));

/**
 * @param {string} selector
 * @returns {Promise<{ name: string, runtime: Runtime }>}
 */
export async function load(selector) {
  await redirect(BUILT_IN);
  const isPath = /^\.\.?[\\/]/.test(selector) || path.isAbsolute(selector);
  const module = Object.hasOwn(BUILT_IN, selector)
    ? await import(selector)
    : await importFile(isPath ? findFile(selector) : findPackage(selector));

  // Node sees the named exports of a CommonJS module only where they are easy to spot.
  const runtime = [module.default, module.runtime, module.default?.runtime, module].find(
    (candidate) => typeof candidate?.createHarness === "function",
  );
  if (!runtime) throw `it has no function createHarness: not in its default export, in \`runtime\`, or exported itself`;
  const hasName = typeof runtime.name === "string" && runtime.name !== "";
  return { name: hasName ? runtime.name : isPath ? path.parse(findFile(selector)).name : selector, runtime };
}

/** @param {string} selector */
function findFile(selector) {
  const file = path.resolve(selector.startsWith(".") ? selector.replaceAll("\\", "/") : selector);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) throw found ? `${file} is a folder, not a file` : `there is no file ${file}`;
  return file;
}

/** @param {string} selector */
function findPackage(selector) {
  if (/^(node|bun|https?):/.test(selector)) throw "it must be a local file or a package, without a protocol";
  try {
    return require.resolve(selector);
  } catch {
    throw "it is not wasmtime, js or wazero, and no such package can be required here. A path starts with ./ or ../";
  }
}

/** @param {string} file */
async function importFile(file) {
  const extension = path.extname(file);
  if (!EXTENSIONS.includes(extension)) throw `${file} does not end in one of ${EXTENSIONS.join(", ")}`;
  if (extension === ".ts" && !("typescript" in process.features && process.features.typescript)) {
    throw `Node ${process.version} does not strip TypeScript's types. Use Node 22.18 or later, or compile it to JavaScript`;
  }
  return extension === ".node" ? require(file) : import(pathToFileURL(file).href);
}
