// Walking asc's syntax trees, which have no visitor of their own.

/**
 * Calls `visit` for `node` and everything below it, parents first.
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Node} node
 * @param {(node: import("assemblyscript").Node) => void} visit
 */
export function walk(compiler, node, visit) {
  visit(node);
  for (const value of Object.values(node)) {
    if (value instanceof compiler.Node) walk(compiler, value, visit);
    else if (Array.isArray(value)) {
      for (const item of value) if (item instanceof compiler.Node) walk(compiler, item, visit);
    }
  }
}
