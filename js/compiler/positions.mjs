// Keeps the source map to the code that users wrote or installed, which spares asc recording a position for every
// expression of the libraries. The module's bytes are not affected.

/** @typedef {import("assemblyscript").Program} Program */

/**
 * Returns the transform that chooses the sources to map.
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {(path: string, text: string) => boolean} isBundled
 */
export function choosePositions(compiler, isBundled) {
  const { Compiler } = compiler;
  /**
   * A transform's snippets are not among a program's sources, so they are left out too.
   * @type {Set<import("assemblyscript").Source>}
   */
  let mapped = new Set();
  const { addDebugLocation } = Compiler.prototype;
  /** @type {(this: import("assemblyscript").Compiler, ...given: Parameters<typeof addDebugLocation>) => void} */
  Compiler.prototype.addDebugLocation = function (expression, range) {
    if (mapped.has(range.source)) addDebugLocation.call(this, expression, range);
  };
  return {
    /** @param {Program} program */
    afterInitialize(program) {
      mapped = new Set(program.sources.filter((source) => !isBundled(source.normalizedPath, source.text)));
      // asc copies the text of each mapped source into the map, from which assay quotes only the project's own.
      const getSource = program.getSource.bind(program);
      program.getSource = (path) => (path.startsWith("~lib/") ? "" : getSource(path));
      keepTopLevelPositions(compiler, program);
    },
  };
}

/**
 * asc rebuilds a function that needs the shadow stack, and then looks it up to put its positions back. It does not
 * look among the functions that hold the files' top-level code.
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {Program} program
 */
function keepTopLevelPositions({ getFunctionName }, program) {
  const search = program.searchFunctionByRef.bind(program);
  const starts = new Map(
    [...program.filesByName.values()].map(({ startFunction }) => [startFunction.internalName, startFunction]),
  );
  program.searchFunctionByRef = (ref) => search(ref) ?? starts.get(getFunctionName(ref) ?? "") ?? null;
}
