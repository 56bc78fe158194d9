// Runs on Node's loader thread, and tells the watch of each file that is imported.

import { readFileSync } from "node:fs";

/** @type {import("node:worker_threads").MessagePort} */
let watch;

/** @type {import("node:module").InitializeHook<typeof watch>} */
export const initialize = (port) => {
  watch = port;
};

/** @type {import("node:module").ResolveHook} */
export const resolve = async (specifier, context, next) => {
  const resolved = await next(specifier, context);
  const { url } = resolved;
  // The compiler is loaded already, and is an input of every build as it is.
  if (url.startsWith("file:") && !/^(assemblyscript|binaryen)(\/|$)/.test(specifier)) {
    watch.postMessage({ specifier, parentURL: context.parentURL, url, contents: readFileSync(new URL(url)) });
  }
  return resolved;
};
