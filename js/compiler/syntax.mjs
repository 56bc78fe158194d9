// Walking asc's syntax trees, which have no visitor of their own.

/**
 * Calls `visit` for `node` and everything below it, parents first.
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Node} node
 * @param {(node: import("assemblyscript").Node) => void} visit
 */
export function walk(compiler, node, visit) {
  visit(node);
  for (const child of childrenOf(compiler, node)) walk(compiler, child, visit);
}

/**
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Node} node
 */
export function childrenOf({ Node }, node) {
  const children = [];
  for (const value of Object.values(node)) {
    if (value instanceof Node) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (item instanceof Node) children.push(item);
  }
  return children;
}
