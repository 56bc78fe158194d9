// Calls a reporter's methods, in whichever of as-pect's two styles it has them.

import { groupReport, SuiteReport, testReport } from "./reports.mjs";
import { TestNode, TestNodeType } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Context} Context */
/** @typedef {Record<string, any>} Reporter */

const EVENTS = ["onReportGroupStart", "onReportGroupFinish", "onReportTestStart", "onReportTestFinish"];
const CALLBACKS = [...EVENTS, "onReportFinish", "onEnter", "onExit", "onFinish", "onFlush"];

/** @param {any} value */
export function isReporter(value) {
  return CALLBACKS.some((name) => typeof value?.[name] === "function");
}

/**
 * @param {Reporter} reporter
 * @param {Context} context
 */
export function replay(reporter, context) {
  /** @param {TestNode} node */
  const visit = (node) => {
    const { announced, reported } = TestNode.origin(node).data;
    if (announced) enter(reporter, context, node);
    for (const child of node.children) visit(child);
    if (reported) exit(reporter, context, node);
  };
  visit(context.rootNode);
  finish(reporter, context);
}

/** @type {(reporter: Reporter, context: Context, node: TestNode) => void} */
export function enter(reporter, context, node) {
  const method = node.type === TestNodeType.Group ? "onReportGroupStart" : "onReportTestStart";
  if (reporter[method]) reporter[method](event(node));
  else reporter.onEnter?.(context, node);
}

/** @type {(reporter: Reporter, context: Context, node: TestNode) => void} */
export function exit(reporter, context, node) {
  const method = node.type === TestNodeType.Group ? "onReportGroupFinish" : "onReportTestFinish";
  if (reporter[method]) reporter[method](event(node));
  else reporter.onExit?.(context, node);
}

/** @type {(reporter: Reporter, context: Context) => void} */
export function finish(reporter, context) {
  if (reporter.onReportFinish) reporter.onReportFinish({ report: SuiteReport.from(context) });
  else reporter.onFinish?.(context);
}

/** @param {TestNode} node */
function event(node) {
  if (node.type === TestNodeType.Group || !node.parent) return { group: groupReport(node) };
  return { group: groupReport(node.parent), test: testReport(node.parent, node) };
}
