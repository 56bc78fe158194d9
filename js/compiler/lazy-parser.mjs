// Most of the standard library's text is function bodies and tables that a spec never reaches. This parser steps over
// them and parses each on first use. It would miss their syntax errors, so it is only for sources known to have none.

/**
 * @typedef {import("assemblyscript").Tokenizer} Tokenizer
 * @typedef {import("assemblyscript").Parser} Parser
 */

/** Braces, and what may hide them. A backtick ends the search: templates nest. */
const BRACES = /[{}`]|\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
/** The rest of a call whose one argument is a long list of numbers. */
const TABLE = /\[(?:[\w\s,.+-]|\/\/.*|\/\*[\s\S]*?\*\/){200,}?\](?=\))/y;

/**
 * @param {import("./compilation.mjs").Compiler} compiler
 * @returns {typeof import("assemblyscript").Parser}
 */
export function lazyParser(compiler) {
  const { Node, Parser, Token, Tokenizer } = compiler;

  /**
   * Gives `node` a field that is parsed when it is first read, unless a transform sets it first.
   * @template {import("assemblyscript").Node} T
   * @param {T} node
   * @param {keyof T} field
   * @param {(parser: Parser, tokenizer: Tokenizer) => T | null} parse
   */
  function defer(node, field, parse) {
    const { source, start } = node.range;
    const { text } = source;
    /** @param {unknown} value */
    const set = (value) => Object.defineProperty(node, field, { value, writable: true });
    const get = () => {
      const parser = new LazyParser();
      // A transform may have changed the text since.
      const original = source.text === text ? source : Object.create(source, { text: { value: text } });
      const tokenizer = new Tokenizer(original, parser.diagnostics);
      parser.currentSource = source;
      tokenizer.pos = start;
      const value = parse(parser, tokenizer)?.[field];
      if (parser.diagnostics.length > 0) throw new SyntaxError(parser.diagnostics.join("\n"));
      set(value);
      return value;
    };
    return Object.defineProperty(node, field, { get, set, configurable: true });
  }

  /** @type {(parser: Parser, tokenizer: Tokenizer) => import("assemblyscript").BlockStatement | null} */
  const parseBlock = (parser, tokenizer) =>
    tokenizer.skip(Token.OpenBrace) ? Parser.prototype.parseBlockStatement.call(parser, tokenizer, false) : null;
  /** @type {(parser: Parser, tokenizer: Tokenizer) => any} */
  const parseTable = (parser, tokenizer) => parser.parseExpression(tokenizer);

  class LazyParser extends Parser {
    /** @type {Parser["parseBlockStatement"]} */
    parseBlockStatement(tokenizer, topLevel) {
      const end = topLevel ? -1 : closingBrace(tokenizer.source.text, tokenizer.pos);
      if (end < 0) return super.parseBlockStatement(tokenizer, topLevel);
      tokenizer.pos = end;
      const empty = super.parseBlockStatement(tokenizer, topLevel);
      return empty && defer(empty, "statements", parseBlock);
    }

    /** @type {Parser["parseArguments"]} */
    parseArguments(tokenizer) {
      const start = tokenizer.pos;
      TABLE.lastIndex = start;
      if (tokenizer.source.text[start] !== "[" || !TABLE.test(tokenizer.source.text)) {
        return super.parseArguments(tokenizer);
      }
      tokenizer.pos = TABLE.lastIndex;
      const table = Node.createArrayLiteralExpression([], tokenizer.range(start, tokenizer.pos));
      return super.parseArguments(tokenizer) && [defer(table, "elementExpressions", parseTable)];
    }
  }
  return LazyParser;
}

/**
 * The position of the brace that closes the block in which `position` is, or -1 if it cannot be told.
 * @param {string} text
 * @param {number} position
 */
function closingBrace(text, position) {
  BRACES.lastIndex = position;
  for (let depth = 1, found = BRACES.exec(text); found && found[0] !== "`"; found = BRACES.exec(text)) {
    if (found[0] === "{") depth++;
    else if (found[0] === "}" && --depth === 0) return found.index;
  }
  return -1;
}
