// Edits each asconfig file on its way to asc, which then merges them by its own rules.

import path from "node:path";

/** Parts of as-pect and its coverage tool. assay brings its own. */
const REPLACED = /(^|[\\/])(@as-pect[\\/](assembly|transform|cli)|@as-covers[\\/]\w+)([\\/]|$)/;

/** Options that would write files, emit nothing, hide the memory or let a false `assert` pass. */
const DROPPED = [
  ...["outFile", "textFile", "binaryFile", "bindings", "sourceMap", "stats"],
  ...["noEmit", "showConfig", "help", "version", "noAssert"],
];

/**
 * @param {string} text
 * @param {string} file
 * @param {string[]} ascArguments
 * @param {import("./inputs.mjs").Inputs} inputs
 */
export function adaptConfig(text, file, ascArguments, inputs) {
  const config = parse(text, file);
  const target = ascArguments[ascArguments.lastIndexOf("--target") + 1];
  let hasOwnTransform = false;
  for (const options of [config.options, config.targets?.[target]]) {
    if (typeof options !== "object" || options === null) continue;
    for (const name of DROPPED) delete options[name];
    for (const name of ["transform", "lib"]) options[name] &&= withoutReplaced(options[name]);
    hasOwnTransform ||= options.transform?.length > 0;
  }
  config.entries &&= withoutReplaced(config.entries);
  if (typeof config.extends === "string" && !config.extends.startsWith(".") && !path.isAbsolute(config.extends)) {
    // asc reads it by its real path, which says nothing of the search and the links that led there.
    const inside = config.extends.replace(/^(@[^/]+\/)?[^/]+/, ".");
    inputs.read(path.resolve(inputs.findPackage(config.extends, path.dirname(file)) ?? ".", inside));
  }
  return { text: JSON.stringify(config), hasOwnTransform };
}

/**
 * @param {string} text
 * @param {string} file
 */
function parse(text, file) {
  try {
    return JSON.parse(text || "{}") ?? {};
  } catch (error) {
    throw new Error(`${path.relative(".", file)} is not valid JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {unknown} paths */
function withoutReplaced(paths) {
  return [paths].flat().filter((name) => !REPLACED.test(String(name)));
}
