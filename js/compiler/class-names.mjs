// Puts the name of each class into a module that is built to count its live objects. Nothing else in it has them.

export class ClassNames {
  /** @param {import("assemblyscript/binaryen").default.Module} module */
  afterCompile(module) {
    if (!module.getExport("__census")) return;
    // asc puts `program` on the prototype.
    const { program } = /** @type {{ program: import("assemblyscript").Program }} */ (/** @type {unknown} */ (this));
    const names = Object.fromEntries([...program.managedClasses].map(([id, { internalName }]) => [id, internalName]));
    module.addCustomSection("assay.classes", new TextEncoder().encode(JSON.stringify(names)));
  }
}
