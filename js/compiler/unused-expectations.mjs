// `expect(x);` and `expect(x).not;` check nothing, yet they compile and pass.

/**
 * Notes such statements in the project's own files as they are compiled, which costs far less than searching the trees.
 * @param {import("./compilation.mjs").Compiler} compiler
 * @returns {() => string[]} Takes a warning for each one so far.
 */
export function watchForUnusedExpectations(compiler) {
  /** @type {Set<string>} */
  const warnings = new Set();
  const prototype = /** @type {any} */ (compiler.Compiler.prototype);
  const { compileExpressionStatement } = prototype;
  /** @param {import("assemblyscript").ExpressionStatement} statement */
  prototype.compileExpressionStatement = function (statement) {
    const { source, start } = statement.range;
    if (!source.isLibrary && isUnusedExpectation(compiler, statement)) {
      const place = `${source.normalizedPath}:${source.lineAt(start)}:${source.columnAt()}`;
      warnings.add(`${place}: this expect() calls no matcher, so it checks nothing`);
    }
    return compileExpressionStatement.call(this, statement);
  };
  return () => {
    const taken = [...warnings];
    warnings.clear();
    return taken;
  };
}

/**
 * @param {import("./compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").ExpressionStatement} statement
 */
function isUnusedExpectation(compiler, statement) {
  let expression = statement.expression;
  while (expression instanceof compiler.PropertyAccessExpression) expression = expression.expression;
  return (
    expression instanceof compiler.CallExpression &&
    expression.expression instanceof compiler.IdentifierExpression &&
    expression.expression.text === "expect"
  );
}
