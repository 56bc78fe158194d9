// `expect(x);` and `expect(x).not;` check nothing, yet they compile and pass.

import { walk } from "./syntax.mjs";

/**
 * A warning for each such statement in the project's own files.
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Source[]} sources
 */
export function findUnusedExpectations(compiler, sources) {
  /** @type {string[]} */
  const warnings = [];
  for (const source of sources) {
    if (source.normalizedPath.startsWith("~lib/") || !source.text.includes("expect")) continue;
    walk(compiler, source, (node) => {
      if (!(node instanceof compiler.BlockStatement || node instanceof compiler.Source)) return;
      for (const statement of node.statements) {
        if (!isUnusedExpectation(compiler, statement)) continue;
        const place = `${source.normalizedPath}:${source.lineAt(statement.range.start)}:${source.columnAt()}`;
        warnings.push(`${place}: this expect() calls no matcher, so it checks nothing`);
      }
    });
  }
  return warnings;
}

/**
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Node} statement
 */
function isUnusedExpectation(compiler, statement) {
  if (!(statement instanceof compiler.ExpressionStatement)) return false;
  let expression = statement.expression;
  while (expression instanceof compiler.PropertyAccessExpression) expression = expression.expression;
  return (
    expression instanceof compiler.CallExpression &&
    expression.expression instanceof compiler.IdentifierExpression &&
    expression.expression.text === "expect"
  );
}
