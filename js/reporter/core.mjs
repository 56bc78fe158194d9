// What a reporter gets when it imports @as-pect/core. The text of the built-in reporters comes from assay.

import { ask } from "./ask.mjs";
import { enter, exit, finish } from "./replay.mjs";
import { nodeOf } from "./reports.mjs";
import { TestNode, TestNodeType } from "./tree.mjs";
import { ReflectedValue } from "./value.mjs";

export { groupReport as createGroupReport, SuiteReport, testReport as createTestReport } from "./reports.mjs";
export { ReflectedValue, TestNode, TestNodeType };

/** @typedef {import("./tree.mjs").Context} Context */
/** @typedef {import("./replay.mjs").Reporter} Reporter */
/** @typedef {{ write(text: string): unknown } | null} Output */

/** Each event leads to the older method for it, so a subclass may override either. */
export class EmptyReporter {
  /** @type {Output} */
  stdout = null;
  /** @type {Output} */
  stderr = null;

  /** @param {{ group: object }} event */
  onReportGroupStart({ group }) {
    this.onEnter(...withContext(nodeOf(group)));
  }

  /** @param {{ group: object }} event */
  onReportGroupFinish({ group }) {
    this.onExit(...withContext(nodeOf(group)));
  }

  /** @param {{ test: object }} event */
  onReportTestStart({ test }) {
    this.onEnter(...withContext(nodeOf(test)));
  }

  /** @param {{ test: object }} event */
  onReportTestFinish({ test }) {
    this.onExit(...withContext(nodeOf(test)));
  }

  /** @param {{ report: { rootNode: TestNode } }} event */
  onReportFinish({ report }) {
    this.onFinish(TestNode.origin(report.rootNode).file.context);
  }

  /** @type {(context: Context, node: TestNode) => void} */
  onEnter(_context, _node) {}

  /** @type {(context: Context, node: TestNode) => void} */
  onExit(_context, _node) {}

  /** @param {Context} _context */
  onFinish(_context) {}
}

export class SummaryReporter extends EmptyReporter {
  enableLogging = true;

  /** @param {Context} context */
  onFinish(context) {
    writePage(this, "Summary", context.rootNode);
  }

  /** @param {ReflectedValue} value */
  onLog(value) {
    if (this.enableLogging) this.stdout?.write(ask({ SummaryLog: ReflectedValue.place(value) }));
  }
}

export class VerboseReporter extends EmptyReporter {
  /** @type {Record<string, unknown>} */
  stringifyProperties = { maxExpandLevel: 10 };

  /** @type {(context: Context, node: TestNode) => void} */
  onEnter(_context, node) {
    if (node.type === TestNodeType.Group) this.onGroupStart(node);
    else this.onTestStart(node.parent, node);
  }

  /** @type {(context: Context, node: TestNode) => void} */
  onExit(_context, node) {
    if (node.type === TestNodeType.Group) this.onGroupFinish(node);
    else this.onTestFinish(node.parent, node);
  }

  /** @param {Context} context */
  onFinish(context) {
    writePage(this, "VerboseFile", context.rootNode);
  }

  /** @param {TestNode} group */
  onGroupStart(group) {
    writePage(this, "GroupStart", group);
  }

  /** @param {TestNode} group */
  onGroupFinish(group) {
    writePage(this, "GroupFinish", group);
  }

  /** @type {(group: TestNode | null, test: TestNode) => void} */
  onTestStart(_group, _test) {}

  /** @type {(group: TestNode | null, test: TestNode) => void} */
  onTestFinish(_group, test) {
    writePage(this, "TestFinish", test);
  }

  /** @param {unknown[]} groupAndName The name comes alone, or after its group. */
  onTodo(...groupAndName) {
    this.stdout?.write(ask({ Todo: String(groupAndName.at(-1)) }));
  }

  /** @param {ReflectedValue} value */
  onLog(value) {
    this.stdout?.write(ask({ VerboseLog: ReflectedValue.place(value) }));
  }
}

export class CombinationReporter extends EmptyReporter {
  /** @param {Reporter[]} reporters */
  constructor(reporters) {
    super();
    this.reporters = reporters;
    for (const stream of ["stdout", "stderr"]) {
      Object.defineProperty(this, stream, {
        get: () => this.reporters[0]?.[stream] ?? null,
        set: (output) => {
          for (const reporter of this.reporters) reporter[stream] = output;
        },
      });
    }
  }

  /** @type {(context: Context, node: TestNode) => void} */
  onEnter(context, node) {
    for (const reporter of this.reporters) enter(reporter, context, node);
  }

  /** @type {(context: Context, node: TestNode) => void} */
  onExit(context, node) {
    for (const reporter of this.reporters) exit(reporter, context, node);
  }

  /** @param {Context} context */
  onFinish(context) {
    for (const reporter of this.reporters) finish(reporter, context);
  }

  async onFlush() {
    await Promise.all(this.reporters.map((reporter) => reporter.onFlush?.()));
  }
}

/** Here so that importing it, as a reporter may for its type, is no error. */
export class TestContext {
  constructor() {
    throw new Error("assay has no JavaScript TestContext; to embed the runner, use its Rust library, as-assay");
  }
}

/**
 * @param {TestNode} node
 * @returns {[Context, TestNode]}
 */
function withContext(node) {
  return [TestNode.origin(node).file.context, node];
}

/**
 * Writes what the built-in reporter has to say of a node, leaving logs and todos to the methods for them.
 * @param {Reporter} reporter
 * @param {string} page
 * @param {TestNode} node
 */
function writePage(reporter, page, node) {
  const path = [];
  for (let step = node; step.parent; step = step.parent) path.unshift(TestNode.origin(step).data.position);
  for (const piece of ask({ Page: { page, file: TestNode.origin(node).file.id, path } })) {
    if ("Text" in piece) reporter.stdout?.write(piece.Text);
    else if ("Log" in piece) reporter.onLog(new ReflectedValue(piece.Log));
    else reporter.onTodo(piece.Todo);
  }
}
