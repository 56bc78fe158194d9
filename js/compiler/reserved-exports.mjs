// asc gives an export to the first entry file that has its name. A spec that took one of ours would run no test.

const OURS = "~lib/assay/entry";

/** @param {import("./compilation.mjs").Compiler} compiler */
export function reservedExports({ DiagnosticCode, SourceKind }) {
  return {
    /** @param {import("assemblyscript").Program} program */
    afterInitialize(program) {
      const ours = program.filesByName.get(OURS);
      for (const file of program.filesByName.values()) {
        if (file === ours || file.source.sourceKind !== SourceKind.UserEntry) continue;
        for (const name of ours?.exports?.keys() ?? []) {
          const taken = file.lookupExport(name);
          const message = `A spec cannot export \`${name}\`, through which tests are called`;
          if (taken && taken.file !== ours)
            program.error(DiagnosticCode.User_defined_0, taken.identifierNode.range, message);
        }
      }
    },
  };
}
