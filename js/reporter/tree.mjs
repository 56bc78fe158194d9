// The `ctx` and `node` objects of as-pect's first style of reporter.

import { ReflectedValue } from "./value.mjs";

/** @typedef {import("./value.mjs").ValueData} ValueData */
/** @typedef {{ type: string, message: string, stackTrace: string }} Notice */
/** @typedef {{ type: "added" | "removed" | "unchanged", value: string }} DiffLine */

/**
 * @typedef {object} NodeData
 * @property {number} type
 * @property {string} name
 * @property {number} position Its place among all that its parent declared, todos included.
 * @property {boolean} announced Whether reporters hear of its start.
 * @property {boolean} reported Whether reporters hear of its end.
 * @property {boolean} negated
 * @property {boolean} ran
 * @property {boolean} pass
 * @property {string | null} message
 * @property {string | null} stackTrace
 * @property {ValueData | null} actual
 * @property {ValueData | null} expected
 * @property {string | null} actualText
 * @property {string | null} expectedText
 * @property {ValueData[]} logs
 * @property {string[]} todos
 * @property {number} deltaT
 * @property {number} rtraceDelta
 * @property {NodeData[]} children
 */

/**
 * @typedef {object} Facts
 * @property {string} fileName
 * @property {boolean} pass
 * @property {number} testCount
 * @property {number} testPassCount
 * @property {number} groupCount
 * @property {number} groupPassCount
 * @property {number} todoCount
 * @property {Notice[]} warnings
 * @property {Notice[]} errors
 * @property {Record<string, number>} snapshotStats
 * @property {{ name: string, lines: DiffLine[] }[]} snapshotChanges
 */

/** @typedef {{ id: number, facts: Facts, hasResults: boolean, testRunCount: number, root: NodeData }} FileData */
/** @typedef {ReturnType<typeof createContext>} Context */

export const TestNodeType = Object.freeze({ Test: 0, Group: 1 });

export class TestNode {
  #file;
  #data;

  /**
   * @param {{ id: number, context?: any }} file
   * @param {NodeData} data
   * @param {TestNode | null} parent
   * @param {string} namespace
   */
  constructor(file, data, parent, namespace) {
    this.#file = file;
    this.#data = data;
    this.type = data.type;
    this.name = data.name;
    this.namespace = namespace;
    this.parent = parent;
    this.negated = data.negated;
    this.ran = data.ran;
    this.pass = data.pass;
    this.message = data.message;
    this.stackTrace = data.stackTrace;
    this.actual = data.actual && new ReflectedValue(data.actual);
    this.expected = data.expected && new ReflectedValue(data.expected);
    this.logs = data.logs.map((log) => new ReflectedValue(log));
    this.todos = data.todos;
    /** @type {Notice[]} */
    this.errors = [];
    /** @type {Notice[]} */
    this.warnings = [];
    this.start = 0;
    this.end = data.deltaT;
    this.deltaT = data.deltaT;
    this.rtraceDelta = data.rtraceDelta;

    const namesakes = new Map();
    /** @type {TestNode[]} */
    this.children = data.children.map((child) => {
      const earlier = namesakes.get(child.name) ?? 0;
      namesakes.set(child.name, earlier + 1);
      return new TestNode(file, child, this, `${namespace}!~${child.name}[${earlier}]`);
    });
  }

  /**
   * Visits everything below it, but not what is below a node for which the callback returns false.
   * @param {(node: TestNode) => unknown} callback
   */
  visit(callback) {
    for (const child of this.children) if (callback(child) !== false) child.visit(callback);
  }

  /** @returns {TestNode[]} */
  get groupTests() {
    return this.children.flatMap((child) => (child.type === TestNodeType.Test ? [child, ...child.groupTests] : []));
  }

  /** @returns {string[]} */
  get groupTodos() {
    return [this, ...this.groupTests].flatMap((node) => node.todos);
  }

  /** @returns {TestNode[]} */
  get childGroups() {
    return this.children.flatMap((child) =>
      child.type === TestNodeType.Group ? [child, ...child.childGroups] : child.childGroups,
    );
  }

  /**
   * What assay knows of a node beyond as-pect's fields.
   * @param {TestNode} node
   */
  static origin(node) {
    return { file: node.#file, data: node.#data };
  }
}

/** @param {FileData} data */
export function createContext({ id, facts, hasResults, testRunCount, root }) {
  /** @type {{ id: number, context?: unknown }} */
  const file = { id };
  const changes = facts.snapshotChanges.map((change) => ({ ...change, result: diffResult(change.lines) }));
  /** @param {"left" | "right"} side */
  const snapshots = (side) => ({
    values: new Map(changes.flatMap(({ name, result }) => (result[side] === null ? [] : [[name, result[side]]]))),
  });
  const context = {
    ...facts,
    hasResults,
    testRunCount,
    groupRunCount: facts.groupCount,
    rootNode: new TestNode(file, root, null, ""),
    snapshotChanges: changes,
    snapshots: snapshots("left"),
    expectedSnapshots: snapshots("right"),
    snapshotDiff: { results: new Map(changes.map(({ name, result }) => [name, result])) },
  };
  file.context = context;
  return context;
}

/**
 * A snapshot's diff as as-pect holds it: the recorded text on the left and the stored one on the right.
 * @param {DiffLine[]} lines
 */
function diffResult(lines) {
  const [left, right] = ["removed", "added"].map((other) => {
    const own = lines.filter((line) => line.type !== other);
    return own.length === 0 ? null : own.map((line) => line.value).join("\n");
  });
  const [ADDED, REMOVED, DIFFERENT] = [1, 2, 3];
  const type = right === null ? ADDED : left === null ? REMOVED : DIFFERENT;
  const changes = lines.map(({ type, value }) => ({ added: type === "added", removed: type === "removed", value }));
  return { type, left, right, changes };
}
