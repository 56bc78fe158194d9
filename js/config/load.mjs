import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { refuseUtf16 } from "../encoding.mjs";

const LOADER = "@assemblyscript/loader";

/**
 * The default export of a config module.
 * @param {string} file
 * @returns {Promise<Record<string, any>>}
 */
export async function loadConfig(file) {
  const bytes = readFileSync(file);
  refuseUtf16(file, bytes);
  const text = bytes.toString();
  const module = await importWithLoader(pathToFileURL(file).href, text).catch((error) => {
    // Version 6 configs are CommonJS, so in a package of modules they fail before their keys can be seen.
    if (/\bmodule\.exports\b/.test(text) && /^\s*(add|flags):/m.test(text)) return { default: { flags: {} } };
    throw error;
  });
  const config = await module.default;
  if (typeof config !== "object" || config === null) throw new TypeError("its default export must be an object");
  return config;
}

/**
 * A project may have had the loader only through as-pect. Redirecting it is slow, so that waits for a failure.
 * @param {string} url
 * @param {string} text
 */
async function importWithLoader(url, text) {
  try {
    // The config may import it only when a hook runs.
    if (text.includes(LOADER)) createRequire(url).resolve(LOADER);
    return await import(url);
  } catch (error) {
    if (!(error instanceof Error && /^Cannot find \w+ '([^']+)'/.exec(error.message)?.[1] === LOADER)) throw error;
    // Node 20 reports the failure of a CommonJS module a second time.
    process.on("unhandledRejection", (reason) => {
      if (reason !== error) throw reason;
    });
    const { redirect } = await import("../redirect.mjs");
    await redirect({ [LOADER]: import.meta.resolve(LOADER) }, { afresh: true });
    return import(url);
  }
}
