// Statements that cannot trap or jump share their counter with the next.

import { childrenOf } from "../syntax.mjs";

/**
 * Whether syntax alone shows no way to stop inside `node`. Overloaded operators and checked casts depend on types, so
 * they are noticed while compiling.
 * @param {import("../compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Node} node
 * @returns {boolean}
 */
export function isStraight(compiler, node) {
  return isHarmless(compiler, node) && childrenOf(compiler, node).every((child) => isStraight(compiler, child));
}

/**
 * @param {import("../compilation.mjs").Compiler} compiler
 * @param {import("assemblyscript").Node} node
 */
function isHarmless(compiler, node) {
  const { NodeKind, Token } = compiler;
  if (node instanceof compiler.BinaryExpression) {
    return ![Token.Slash, Token.Slash_Equals, Token.Percent, Token.Percent_Equals].includes(node.operator);
  }
  if (node instanceof compiler.AssertionExpression) return node.assertionKind !== compiler.AssertionKind.NonNull;
  switch (node.kind) {
    case NodeKind.Expression:
    case NodeKind.False:
    case NodeKind.Identifier:
    case NodeKind.NamedType:
    case NodeKind.Null:
    case NodeKind.Parenthesized:
    case NodeKind.Ternary:
    case NodeKind.True:
    case NodeKind.TypeName:
    case NodeKind.UnaryPostfix:
    case NodeKind.UnaryPrefix:
    case NodeKind.Variable:
    case NodeKind.VariableDeclaration:
      return true;
    default:
      return node.isNumericLiteral;
  }
}
