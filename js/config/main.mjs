// Evaluates a config module and describes it to assay as plain data.
// If it supplies imports, this process then serves as a `js` harness, since a config can be slow to load.

import { send } from "../channel.mjs";
import { describeError, settled } from "../user-code.mjs";
import { loadConfig } from "./load.mjs";
import { isPlain } from "./plain-hook.mjs";

try {
  const config = await settled(loadConfig(process.argv[2]), "it waits for a promise that nothing can settle");
  const { instantiate, imports, ...data } = config;
  const suppliesImports = await needsJavaScript(instantiate, imports);
  // as-pect takes these values for a key that is not there, as in `coverage: isCi && globs`.
  const given = Object.entries(data).filter(([, value]) => ![undefined, null, false, ""].includes(value));
  send({ Ok: { ...Object.fromEntries(given.map(([key, value]) => [key, asData(value)])), suppliesImports } });
  // Not awaited: from here on, a failure is the harness's.
  if (suppliesImports) import("../harness/serve.mjs").then(({ serve }) => serve(config));
  else process.exit(0);
} catch (error) {
  send({ Err: await explain(error) });
  process.exit(0);
}

/**
 * An error from `import` does not say where the syntax is wrong, but Node's own check does.
 * @param {unknown} error
 */
async function explain(error) {
  if (!(error instanceof SyntaxError)) return describeError(error);
  const { spawnSync } = await import("node:child_process");
  const { stderr } = spawnSync(process.execPath, ["--no-warnings", "--check", process.argv[2]], { encoding: "utf8" });
  const elsewhere = describeError(error).includes("\n") ? "" : ", in a module that it imports";
  const place = stderr?.includes(error.message) ? `\n${stderr.split("\n\n")[0]}` : elsewhere;
  return describeError(error) + place;
}

/**
 * As in as-pect 8, an `imports` key beside `instantiate` is left over from an older version, and ignored.
 * @param {unknown} instantiate
 * @param {unknown} imports
 */
async function needsJavaScript(instantiate, imports) {
  if (typeof instantiate === "function") return !(await isPlain(instantiate));
  if (instantiate !== undefined) throw new TypeError("`instantiate` must be a function");
  if (imports === undefined || typeof imports === "function") return imports !== undefined;
  if (typeof imports !== "object") throw new TypeError("`imports` must be an object or a function");
  return Object.keys(imports ?? {}).length > 0;
}

/**
 * What JSON cannot hold, such as a mock with cycles, does no harm under a key that assay does not know.
 * @param {unknown} value
 */
function asData(value) {
  try {
    return JSON.parse(JSON.stringify(value, describe));
  } catch {
    return {};
  }
}

/**
 * @param {string} _key
 * @param {unknown} value
 */
function describe(_key, value) {
  if (value instanceof RegExp) return { source: value.source, flags: value.flags };
  return typeof value === "bigint" ? Number(value) : value;
}
