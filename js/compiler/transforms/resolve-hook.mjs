// Runs on Node's loader thread. It tells the watch of each import, and gives each run modules of its own.

import { readFileSync } from "node:fs";

/** @type {{ watch: import("node:worker_threads").MessagePort, generation: Int32Array, compiler: string[] }} */
let settings;

/** @type {import("node:module").InitializeHook<typeof settings>} */
export const initialize = (data) => {
  settings = data;
};

/** @type {import("node:module").ResolveHook} */
export const resolve = async (specifier, context, next) => {
  const { watch, generation, compiler } = settings;
  const { parentURL } = context;
  let resolved;
  try {
    resolved = await next(specifier, context);
  } catch (error) {
    watch.postMessage({ specifier, parentURL });
    throw error;
  }
  const { url } = resolved;
  // The compiler is loaded already, and is an input of every build as it is.
  const isCompiler = compiler.some((it) => url.startsWith(it)) || /^(assemblyscript|binaryen)(\/|$)/.test(specifier);
  if (!url.startsWith("file:") || isCompiler) return resolved;
  const own = new URL(url);
  watch.postMessage({ specifier, parentURL, url, contents: readFileSync(own) });
  const run = Atomics.load(generation, 0);
  if (run > 0) own.searchParams.set("run", String(run));
  return { ...resolved, url: own.href };
};
