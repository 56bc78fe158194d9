// What the counting compiler knows during one build: the probes of each node, and where in the code it is.

/**
 * @typedef {import("assemblyscript").Node} Node
 * @typedef {import("assemblyscript").Statement} Statement
 * @typedef {import("./counters.mjs").Code} Code
 * @typedef {import("./counters.mjs").Site} Site
 * @typedef {Map<import("assemblyscript").Source, { survey: import("./survey.mjs").Survey, base: number }>} Measured
 *   `base` is the number, in the whole module, of the file's first probe.
 * @typedef {{ node: Node, site: Site, code?: Code }} Operand It has code once it has been compiled.
 */

export class Tracker {
  /** @param {Measured} measured */
  constructor(measured) {
    this.measured = measured;
    /**
     * The innermost place that is counted at run time. What asc works out at compile time is counted there.
     * @type {Site}
     */
    this.here = [];
    /**
     * The operands that the innermost `?:`, `&&` or `||` may skip.
     * @type {Operand[]}
     */
    this.operands = [];
    /**
     * The parameters whose constant defaults are being compiled at a call, which counts them itself.
     * @type {import("assemblyscript").ParameterNode[]}
     */
    this.omitted = [];
    /**
     * The statement or signature that was just compiled, if it has no call or checked conversion.
     * @type {{ node: Node, site: Site } | undefined}
     */
    this.previous = undefined;
    /** How many calls and checked conversions have been compiled. */
    this.hazards = 0;
  }

  /**
   * Gives one field another value while `compile` runs.
   * @template {"here" | "operands" | "omitted"} Field
   * @template T
   * @param {Field} field
   * @param {this[Field]} value
   * @param {() => T} compile
   */
  with(field, value, compile) {
    const outer = this[field];
    this[field] = value;
    const result = compile();
    this[field] = outer;
    return result;
  }

  /**
   * @param {"entries" | "initialisers"} kind
   * @param {Node | null} node
   * @returns {Site}
   */
  site(kind, node) {
    const file = node && this.measured.get(node.range.source);
    const probe = node && file?.survey[kind].get(node);
    return file && typeof probe === "number" ? [file.base + probe] : [];
  }

  /**
   * The sites for a true and for a false condition.
   * @param {Node} node
   */
  arms(node) {
    const file = this.measured.get(node.range.source);
    return file?.survey.forks.get(node)?.map((probe) => [file.base + probe]);
  }

  /**
   * The site of the code just before `statement`, if nothing can stop between the two.
   * @param {Statement} statement
   */
  sharedSite(statement) {
    const predecessor = this.measured.get(statement.range.source)?.survey.predecessors.get(statement);
    return predecessor && predecessor === this.previous?.node ? this.previous.site : undefined;
  }

  /**
   * Gives an empty block or case the statement at which it is counted.
   * @param {Statement[]} statements
   */
  filled(statements) {
    if (statements.length > 0) return statements;
    return [...this.measured.values()].flatMap(({ survey }) => survey.placeholders.get(statements) ?? []);
  }
}
