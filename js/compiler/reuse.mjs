// Parsing the same library files again for every spec is about half of asc's time, so their trees are kept.

import { lazyParser } from "./lazy-parser.mjs";

/**
 * @typedef {import("assemblyscript").Parser} Parser
 * @typedef {{ isSafe: () => boolean }} Reuse Says whether nothing in this build could change a tree.
 */

/**
 * Wraps `Parser.prototype.parseFile`. A compiler whose parser looks unfamiliar is left alone.
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {(path: string, text: string) => boolean} isBundled
 * @returns {Reuse}
 */
export function reuseParsedSources(compiler, isBundled) {
  const reuse = { isSafe: () => false };
  if (!looksFamiliar(compiler)) return reuse;
  const { prototype } = compiler.Parser;
  const { parseFile } = prototype;
  const LazyParser = lazyParser(compiler);
  /**
   * For each path, a parser that has seen that one file.
   * @type {Map<string, { text: string, isEntry: boolean, parser: Parser }>}
   */
  const kept = new Map();

  /** @type {(this: Parser, text: string | null, path: string, isEntry: boolean) => void} */
  prototype.parseFile = function (text, path, isEntry) {
    const isSpec = isEntry && !path.startsWith("~lib/");
    if (text === null || isSpec) return parseFile.call(this, text, path, isEntry);
    const isSafe = reuse.isSafe();
    if (!isSafe && !isBundled(path, text)) return parseFile.call(this, text, path, isEntry);
    let file = isSafe ? kept.get(path) : undefined;
    if (!file || file.text !== text || file.isEntry !== isEntry) {
      const parser = isBundled(path, text) ? new LazyParser() : new compiler.Parser();
      if ("options" in this) parser.options = this.options;
      parseFile.call(parser, text, path, isEntry);
      file = { text, isEntry, parser };
      // Whether syntax is an error can depend on the options.
      if (isSafe && parser.diagnostics.length === 0) kept.set(path, file);
    }
    replay(file.parser, this);
  };
  return reuse;
}

/**
 * Does to `parser` what parsing its one file did to `model`.
 * @param {Parser} model
 * @param {Parser} parser
 */
function replay(model, parser) {
  const [source] = model.sources;
  if (parser.donelog.has(source.internalPath)) return;
  parser.donelog.add(source.internalPath);
  // The one thing that compiling writes into a tree.
  source.debugInfoIndex = -1;
  parser.sources.push(source);
  parser.diagnostics.push(...model.diagnostics);
  for (const imported of model.backlog) {
    const dependee = model.dependees.get(imported);
    if (parser.seenlog.has(imported) || !dependee) continue;
    parser.dependees.set(imported, dependee);
    parser.backlog.push(imported);
  }
  for (const seen of model.seenlog) parser.seenlog.add(seen);
}

/** @param {import("./compilation.mjs").Compiler} compiler */
function looksFamiliar({ Parser }) {
  try {
    const parser = new Parser();
    parser.parseFile('import "./b";', "a.ts", false);
    const state = ["backlog", "seenlog", "donelog", "dependees", "sources", "diagnostics", "seen"];
    const scratch = /^(onComment|options|current\w+|(tryP|p)arse\w+)$/;
    return (
      Object.keys(parser).every((key) => state.includes(key) || scratch.test(key)) &&
      parser.backlog.join() === "b" &&
      parser.dependees.has("b") &&
      parser.donelog.has("a") &&
      parser.sources[0].debugInfoIndex === -1
    );
  } catch {
    return false;
  }
}
