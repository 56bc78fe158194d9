// A module has one export of each name, and the runner needs these for itself. The project's own functions of those
// names can still be imported.

const OURS = "~lib/assay/entry";
const START = "_start";

export const reservedExports = {
  /** @param {import("assemblyscript").Program} program */
  afterInitialize({ filesByName }) {
    const reserved = [START, ...(filesByName.get(OURS)?.exports?.keys() ?? [])];
    for (const [path, { exports }] of filesByName) {
      if (path !== OURS) for (const name of reserved) exports?.delete(name);
    }
  },
};
