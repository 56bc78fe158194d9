// Keeps the source map to the code that users wrote or installed. The module's bytes are not affected.

/**
 * Which sources of a program have positions. A transform's snippets are not among its sources at all.
 * @type {WeakMap<import("assemblyscript").Program, Set<import("assemblyscript").Source>>}
 */
const mapped = new WeakMap();

/**
 * Spares asc recording a position for every expression of the standard library and of ours.
 * @param {import("./compilation.mjs").Compiler} compiler
 */
export function skipLibraryPositions({ Compiler }) {
  const { addDebugLocation } = Compiler.prototype;
  /** @type {(this: import("assemblyscript").Compiler, ...given: Parameters<typeof addDebugLocation>) => void} */
  Compiler.prototype.addDebugLocation = function (expression, range) {
    if (mapped.get(this.program)?.has(range.source) ?? true) addDebugLocation.call(this, expression, range);
  };
}

/**
 * A transform that chooses the sources to map.
 * @param {Record<string, string>} standardFiles
 */
export function choosePositions(standardFiles) {
  /** @param {import("assemblyscript").Source} source */
  const isOurs = ({ internalPath }) =>
    internalPath.startsWith("~lib/assay/") ||
    (internalPath.startsWith("~lib/") && internalPath.slice(5) in standardFiles);
  return {
    /** @param {import("assemblyscript").Program} program */
    afterInitialize(program) {
      mapped.set(program, new Set(program.sources.filter((source) => !isOurs(source))));
      // asc copies each source's text into the map, and fails for one that it does not know.
      const getSource = program.getSource.bind(program);
      program.getSource = (path) => (path.startsWith("~lib/") ? null : getSource(path)) ?? "";
    },
  };
}
