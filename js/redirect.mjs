// Lets a project's own modules load ours under the name of a package that need not be installed.
// Node loads this file a second time, on its loader thread, for the two hooks at the end.

import { statSync } from "node:fs";
import Module, { register } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { AFRESH, OUR_FOLDER } from "./user-code.mjs";

const FROM_PROJECT = "assay-project:";

/**
 * From now on `import` and `require` of each package name give the module at its URL.
 * @param {Record<string, string>} urls
 * @param {{ afresh?: boolean }} options Whether the project's modules load again, since Node remembers their failures.
 */
export async function redirect(urls, { afresh = false } = {}) {
  const modules = new Map();
  for (const [name, url] of Object.entries(urls)) modules.set(name, await import(url));
  register(import.meta.url, { data: { urls, afresh, project: pathToFileURL("./").href } });

  // The hooks do not reach `require`, which could not load these modules in any case.
  const loader = /** @type {{ _load(name: string, ...rest: unknown[]): unknown }} */ (/** @type {unknown} */ (Module));
  const load = loader._load;
  loader._load = (name, ...rest) => modules.get(name) ?? load.call(loader, name, ...rest);
}

/**
 * Imports a file, or else a package, as a module in the working directory would. Call `redirect` first.
 * @param {string} name
 * @returns {Promise<Record<string, any>>}
 */
export async function importFromProject(name) {
  if (statSync(name, { throwIfNoEntry: false })?.isFile()) return import(pathToFileURL(name).href);
  if (/^\.\.?[\\/]/.test(name) || path.isAbsolute(name)) throw new Error(`there is no file ${path.resolve(name)}`);
  return import(FROM_PROJECT + name);
}

/** @type {{ urls: Record<string, string>, afresh: boolean, project: string }} */
let settings;

/** @type {import("node:module").InitializeHook<typeof settings>} */
export function initialize(data) {
  settings = data;
}

/** @type {import("node:module").ResolveHook} */
export async function resolve(name, context, next) {
  if (Object.hasOwn(settings.urls, name)) return { url: settings.urls[name], shortCircuit: true };
  if (name.startsWith(FROM_PROJECT))
    return next(name.slice(FROM_PROJECT.length), { ...context, parentURL: settings.project });
  const resolved = await next(name, context);
  const isProjects = resolved.url.startsWith("file:") && !resolved.url.startsWith(OUR_FOLDER);
  return settings.afresh && isProjects ? { ...resolved, url: resolved.url + AFRESH } : resolved;
}
