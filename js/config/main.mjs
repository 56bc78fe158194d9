// Evaluates a config module and describes it to assay as plain data.

import { send } from "../channel.mjs";
import { loadConfig } from "./load.mjs";
import { isPlain } from "./plain-hook.mjs";

try {
  const config = await loadConfig(process.argv[2]);
  const { instantiate, imports, ...data } = config;
  const suppliesImports = imports !== undefined || (instantiate !== undefined && !(await isPlain(instantiate)));
  send({ Ok: JSON.parse(JSON.stringify({ ...data, suppliesImports }, describe)) });
} catch (error) {
  send({ Err: error instanceof Error ? `${error.name}: ${error.message}` : String(error) });
}
process.exit(0);

/**
 * @param {string} _key
 * @param {unknown} value
 */
function describe(_key, value) {
  if (value instanceof RegExp) return { source: value.source, flags: value.flags };
  return typeof value === "bigint" ? Number(value) : value;
}
