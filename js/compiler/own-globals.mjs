// Every build has our globals, such as `test` and `log`. A project that makes one of those names global keeps its own.

/**
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Program} program
 */
export function preferOwnGlobals({ ElementKind }, program) {
  const { ensureGlobal } = program;
  /** @param {import("assemblyscript").Element} element */
  const isOurs = (element) => element.file.source.internalPath.startsWith("~lib/assay/");
  program.ensureGlobal = (name, element) => {
    const existing = /** @type {typeof element | undefined} */ (program.elementsByName.get(name));
    if (existing && isOurs(existing) !== isOurs(element)) {
      const own = isOurs(existing) ? element : existing;
      // A namespace adds to what has its name, which is how as-pect's globals are extended.
      if (own.kind !== ElementKind.Namespace) {
        program.elementsByName.set(name, own);
        return own;
      }
    }
    return ensureGlobal.call(program, name, element);
  };
}
