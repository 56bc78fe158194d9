// Finds the points and branches of a source file, and the nodes at which they are counted. It changes no tree.

/**
 * @typedef {import("../compilation.mjs").Compiler} Compiler
 * @typedef {import("assemblyscript").Node} Node
 * @typedef {{ start: number, end: number }} Stretch Offsets in the text.
 * @typedef {import("assemblyscript").Statement} Statement
 * @typedef {{ line: number, column: number }} Position
 * @typedef {{ start: Position, end: Position, probe: number }} Span A probe is one count, which spans may share.
 * @typedef {{ kind: "function" | "block" | "expression", name: string, span: Span }} Point
 * @typedef {{ role: string, span: Span }} Arm
 */

import { childrenOf } from "../syntax.mjs";
import { isStraight } from "./straight.mjs";

const IGNORE_NEXT_LINE = /^[ \t]*\/\/[ \t]*@as-covers:[ \t]*ignore\b/gm;

/** All that can stand between the previous clause, or the switch's condition, and `case` or `default`. */
const BEFORE_CLAUSE = /(?:[\s;){]|\/\/.*|\/\*[\s\S]*?\*\/)*/y;

/** Statements that do nothing at run time. */
const INERT = /** @type {const} */ ([
  "EmptyStatement",
  "ExportImportStatement",
  "ExportStatement",
  "ImportStatement",
  "IndexSignatureNode",
  "ModuleDeclaration",
]);

export class Survey {
  /**
   * @param {Compiler} compiler
   * @param {import("assemblyscript").Source} source
   */
  constructor(compiler, source) {
    this.compiler = compiler;
    this.source = source;
    /** @type {Point[]} */
    this.points = [];
    /** @type {{ line: number, arms: Arm[] }[]} */
    this.branches = [];
    this.probeCount = 0;
    /**
     * The probe of each statement, global, and function (by its signature, since asc clones declarations).
     * @type {Map<Node, number>}
     */
    this.entries = new Map();
    /**
     * The probe of each field's initialiser and each parameter's default.
     * @type {Map<Node, number>}
     */
    this.initialisers = new Map();
    /**
     * For `if`, `?:`, `&&` and `||`, the probes for a true and for a false condition.
     * @type {Map<Node, [number, number]>}
     */
    this.forks = new Map();
    /**
     * A statement that stands in for each empty block or case.
     * @type {Map<Statement[], Statement>}
     */
    this.placeholders = new Map();
    /**
     * For a statement, the statement or signature before it, if its syntax shows no way to stop between the two.
     * @type {Map<Node, Node>}
     */
    this.predecessors = new Map();
    this.ignoredLines = new Set([...source.text.matchAll(IGNORE_NEXT_LINE)].map((it) => source.lineAt(it.index) + 1));
    /** @type {Set<string>} */
    this.names = new Set();
    this.declarations(source.statements, "");
  }

  /** What assay needs to know. */
  describe() {
    const { source, points, branches, probeCount } = this;
    return { path: source.normalizedPath, text: source.text, points, branches, probeCount };
  }

  /**
   * The members of a file, a namespace or a class.
   * @param {Node[]} nodes
   * @param {string} prefix
   */
  declarations(nodes, prefix) {
    const { compiler } = this;
    for (const node of nodes) {
      if (node instanceof compiler.ExportDefaultStatement) this.declarations([node.declaration], prefix);
      else if (node instanceof compiler.NamespaceDeclaration || node instanceof compiler.ClassDeclaration) {
        this.declarations(node.members, `${prefix}${node.name.text}.`);
      } else if (node instanceof compiler.FunctionDeclaration) this.function(node, prefix + this.nameOf(node));
      else if (node instanceof compiler.VariableStatement) this.declarations(node.declarations, prefix);
      else if (node instanceof compiler.VariableDeclaration || node instanceof compiler.FieldDeclaration) {
        if (!node.initializer) continue;
        if (node.is(compiler.CommonFlags.Instance)) this.initialiser(node.initializer);
        else this.point("expression", node.name.range, this.entry(node), node.range);
        this.expression(node.initializer, prefix + node.name.text);
      } else if (!(node instanceof compiler.DeclarationStatement)) this.statement(node);
    }
  }

  /** @param {import("assemblyscript").FunctionDeclaration} declaration */
  nameOf(declaration) {
    const { CommonFlags } = this.compiler;
    const accessor = declaration.is(CommonFlags.Get) ? "get:" : declaration.is(CommonFlags.Set) ? "set:" : "";
    return accessor + declaration.name.text;
  }

  /**
   * @param {import("assemblyscript").FunctionDeclaration} declaration
   * @param {string} name
   */
  function(declaration, name) {
    const { body, signature, range } = declaration;
    if (!body) return;
    const probe = this.entry(signature);
    const start = declaration.decorators?.length ? declaration.name.range : range;
    const { line, column } = this.position(start.start);
    const unique = name && !this.names.has(name) ? name : `${name || "anonymous"}@${line}:${column}`;
    this.names.add(unique);
    if (!this.isIgnored(range)) this.point("function", start, probe, signature.range, unique);
    for (const { initializer } of signature.parameters) {
      if (!initializer) continue;
      this.initialiser(initializer);
      this.expression(initializer);
    }
    if (body instanceof this.compiler.BlockStatement) {
      this.point("block", body.range, probe);
      // A constructor allocates and runs its fields' initialisers first.
      this.statements(body.statements, declaration.is(this.compiler.CommonFlags.Constructor) ? undefined : signature);
    } else {
      this.point("expression", body.range, probe);
      this.expression(body);
    }
  }

  /**
   * @param {Statement[]} statements
   * @param {Node} [predecessor]
   */
  statements(statements, predecessor) {
    for (const statement of statements) {
      if (predecessor) this.predecessors.set(statement, predecessor);
      this.statement(statement);
      predecessor = isStraight(this.compiler, statement) ? statement : undefined;
    }
  }

  /** @param {Statement} node */
  statement(node) {
    const { compiler } = this;
    if (node instanceof compiler.BlockStatement) {
      this.point("block", node.range, this.startOf(node));
      this.statements(node.statements);
      return;
    }
    if (this.runs(node)) this.point("expression", node.range, this.entry(node));
    if (node instanceof compiler.IfStatement) {
      const { ifTrue, ifFalse, condition } = node;
      const probes = this.fork(node, this.startOf(ifTrue), ifFalse ? this.startOf(ifFalse) : this.probeCount++);
      this.branch(node.range, [
        ["then", ifTrue.range, probes[0]],
        ifFalse ? ["else", ifFalse.range, probes[1]] : ["missingElse", condition.range, probes[1]],
      ]);
      this.expression(condition);
      this.statement(ifTrue);
      if (ifFalse) this.statement(ifFalse);
    } else if (node instanceof compiler.SwitchStatement) this.switch(node);
    else if ("body" in node || "statement" in node) this.loop(node);
    else this.expression(node);
  }

  /** @param {Statement} node */
  runs(node) {
    const { compiler } = this;
    if (node instanceof compiler.VariableStatement) return node.declarations.some((it) => it.initializer);
    if (node instanceof compiler.ExpressionStatement) return !(node.expression instanceof compiler.FunctionExpression);
    return !(node instanceof compiler.DeclarationStatement) && !INERT.some((kind) => node instanceof compiler[kind]);
  }

  /** @param {Statement & { body?: unknown, statement?: unknown }} node Older compilers call the body `statement`. */
  loop(node) {
    const body = node.body ?? node.statement;
    for (const child of childrenOf(this.compiler, node)) {
      if (child === body) this.statement(child);
      else this.expression(child);
    }
  }

  /** @param {import("assemblyscript").SwitchStatement} node */
  switch({ range, condition, cases }) {
    this.expression(condition);
    /** @type {[string, Stretch, number][]} */
    const arms = [];
    for (const clause of cases) {
      // asc's own range starts a token too early.
      BEFORE_CLAUSE.lastIndex = arms.at(-1)?.[1].end ?? condition.range.end;
      BEFORE_CLAUSE.test(this.source.text);
      const stretch = { start: BEFORE_CLAUSE.lastIndex, end: clause.range.end };
      arms.push(["case", stretch, this.startOf(clause)]);
      this.point("block", stretch, this.startOf(clause));
      if (clause.label) this.expression(clause.label);
      this.statements(clause.statements);
    }
    this.branch(range, arms);
  }

  /**
   * @param {Node} node
   * @param {string} name For a function that has none of its own.
   */
  expression(node, name = "") {
    const { compiler } = this;
    const [and, or] = [compiler.Token.Ampersand_Ampersand, compiler.Token.Bar_Bar];
    if (node instanceof compiler.FunctionExpression) {
      this.function(node.declaration, node.declaration.name.text || name);
      return;
    }
    if (node instanceof compiler.TernaryExpression) {
      const [ifThen, ifElse] = this.fork(node, this.operand(node.ifThen), this.operand(node.ifElse));
      this.branch(node.range, [
        ["then", node.ifThen.range, ifThen],
        ["else", node.ifElse.range, ifElse],
      ]);
    } else if (node instanceof compiler.BinaryExpression && (node.operator === and || node.operator === or)) {
      const [right, skipped] = [this.operand(node.right), this.probeCount++];
      this.forks.set(node, node.operator === and ? [right, skipped] : [skipped, right]);
      this.branch(node.range, [
        ["right", node.right.range, right],
        ["shortCircuit", node.left.range, skipped],
      ]);
    }
    const variable = node instanceof compiler.VariableDeclaration ? node.name.text : "";
    for (const child of childrenOf(compiler, node)) this.expression(child, variable);
  }

  /** @param {Node} node */
  operand(node) {
    const probe = this.probeCount++;
    this.point("expression", node.range, probe);
    return probe;
  }

  /** @param {Node} node */
  initialiser(node) {
    this.initialisers.set(node, this.operand(node));
  }

  /**
   * @param {Node} node
   * @param {[number, number]} probes
   */
  fork(node, ...probes) {
    this.forks.set(node, probes);
    return probes;
  }

  /** @param {Node} node */
  entry(node) {
    const probe = this.entries.get(node) ?? this.probeCount++;
    this.entries.set(node, probe);
    return probe;
  }

  /**
   * A block or a case is counted by its first statement.
   * @param {Node} node
   */
  startOf(node) {
    const { BlockStatement, SwitchCase, EmptyStatement } = this.compiler;
    if (!(node instanceof BlockStatement || node instanceof SwitchCase)) return this.entry(node);
    const first = node.statements[0] ?? this.placeholders.get(node.statements) ?? new EmptyStatement(node.range);
    if (node.statements.length === 0) this.placeholders.set(node.statements, first);
    return this.entry(first);
  }

  /**
   * @param {Point["kind"]} kind
   * @param {Stretch} first
   * @param {number} probe
   */
  point(kind, first, probe, last = first, name = "") {
    if (!this.isIgnored(first)) this.points.push({ kind, name, span: this.span(first, last, probe) });
  }

  /**
   * @param {Stretch} place
   * @param {[role: string, range: Stretch, probe: number][]} ways
   */
  branch(place, ways) {
    const arms = ways
      .filter(([, range]) => !this.isIgnored(range))
      .map(([role, range, probe]) => ({ role, span: this.span(range, range, probe) }));
    if (arms.length > 0 && !this.isIgnored(place)) this.branches.push({ line: this.source.lineAt(place.start), arms });
  }

  /** @param {Stretch} range */
  isIgnored(range) {
    return this.ignoredLines.size > 0 && this.ignoredLines.has(this.source.lineAt(range.start));
  }

  /**
   * @param {Stretch} first
   * @param {Stretch} last
   * @param {number} probe
   * @returns {Span}
   */
  span(first, last, probe) {
    return { start: this.position(first.start), end: this.position(last.end), probe };
  }

  /** @param {number} offset */
  position(offset) {
    return { line: this.source.lineAt(offset), column: this.source.columnAt() };
  }
}
