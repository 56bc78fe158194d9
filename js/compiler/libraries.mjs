// Lets specs import as-harness's libraries by name. Ours are the last resort: asc first looks where it always does.

import { preferOwnGlobals } from "./own-globals.mjs";

/**
 * @typedef {import("./compilation.mjs").Compiler} Compiler
 * @typedef {import("assemblyscript").Parser} Parser
 */

/** For each specifier as asc spells it, our file as asc would spell it. */
const LIBRARIES = new Map(
  Object.entries({
    "as-harness": "as-harness",
    ava: "ava/index",
    jasmine: "jasmine",
    jest: "jest",
    mocha: "mocha",
    "node:assert": "node/assert",
    "node:assert/strict": "node/strict",
    "node:test": "node/test",
    qunit: "qunit",
    tap: "tap",
    tape: "tape",
    uvu: "uvu/index",
    "uvu/assert": "uvu/assert",
    vitest: "vitest",
  }).map(([specifier, file]) => [`~lib/${specifier}`, `~lib/assay/libraries/${file}`]),
);

/**
 * The transform that supplies the libraries. asc creates it before it parses anything.
 * @param {Compiler} compiler
 */
export function libraries(compiler) {
  return class {
    constructor() {
      // asc puts `program` on the prototype.
      const { program } = /** @type {{ program: import("assemblyscript").Program }} */ (/** @type {unknown} */ (this));
      fallBackOnOurs(program.parser);
      preferOwnGlobals(compiler, program);
    }

    /** @param {Parser} parser */
    afterParse(parser) {
      link(compiler, parser);
    }
  };
}

/**
 * Has the parser ask for our file in place of a library that asc did not find.
 * @param {Parser} parser
 */
function fallBackOnOurs(parser) {
  const { parseFile } = parser;
  parser.parseFile = (text, path, isEntry) => {
    const ours = text === null && LIBRARIES.get(path.replace(/\.ts$/, ""));
    if (ours) parser.backlog.push(ours);
    else parseFile.call(parser, text, path, isEntry);
  };
}

/**
 * Points each import of a library at the file that was parsed for it. It works from the specifier as written, since
 * trees are reused and the project may have gained or lost a library of its own.
 * @param {Compiler} compiler
 * @param {Parser} parser
 */
function link({ ExportStatement, ImportStatement }, { sources, donelog }) {
  for (const { statements } of sources) {
    for (const statement of statements) {
      if (!(statement instanceof ImportStatement || statement instanceof ExportStatement) || !statement.path) continue;
      const asked = `~lib/${statement.path.value.replace(/^~lib\//, "")}`;
      const ours = LIBRARIES.get(asked);
      if (ours) statement.internalPath = donelog.has(asked) || donelog.has(`${asked}/index`) ? asked : ours;
    }
  }
}
