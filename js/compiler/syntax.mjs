// Walking asc's syntax trees, which have no visitor of their own.

/**
 * Calls `visit` for `node` and everything below it, parents first.
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Node} node
 * @param {(node: import("assemblyscript").Node) => void} visit
 */
export function walk(compiler, node, visit) {
  const waiting = [node];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    visit(next);
    for (const child of childrenOf(compiler, next).reverse()) waiting.push(child);
  }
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
