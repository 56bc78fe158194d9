// The `group`, `test` and `report` objects of as-pect's second style of reporter.

import { TestNode } from "./tree.mjs";

/** @type {WeakMap<object, TestNode>} */
const nodes = new WeakMap();
/** @type {WeakMap<TestNode, ReturnType<typeof describeGroup>>} */
const groups = new WeakMap();

/**
 * The node of which a `group` or a `test` tells.
 * @param {object} report
 */
export function nodeOf(report) {
  const node = nodes.get(report);
  if (!node) throw new TypeError("expected the group or test of an event, not a copy of it");
  return node;
}

/**
 * Made once, since the event of every test carries its group with all the others.
 * @param {TestNode} node
 */
export function groupReport(node) {
  const report = groups.get(node) ?? describeGroup(node);
  groups.set(node, report);
  nodes.set(report, node);
  return report;
}

/** @param {TestNode} node */
function describeGroup(node) {
  const { name, pass, deltaT: runtime, logs, groupTodos: todos } = node;
  const hasChildren = node.children.length + todos.length > 0;
  const tests = node.groupTests.map((test) => testReport(node, test));
  return { type: "group", name, pass, runtime, hasChildren, logs, todos, tests };
}

/**
 * @param {TestNode} group
 * @param {TestNode} node
 */
export function testReport(group, node) {
  const { name, ran, negated, pass, deltaT: runtime, message, stackTrace, rtraceDelta, logs } = node;
  const { actualText: actual, expectedText: expected } = TestNode.origin(node).data;
  const outcome = { name, ran, negated, pass, runtime, message, stackTrace, rtraceDelta, logs };
  const values = { actual, expected, actualValue: node.actual, expectedValue: node.expected };
  const report = { type: "test", groupName: group.name, ...outcome, ...values };
  nodes.set(report, node);
  return report;
}

export const SuiteReport = Object.freeze({
  /** @param {import("./tree.mjs").Context} context */
  from(context) {
    const { snapshots, expectedSnapshots, snapshotDiff, testRunCount, groupRunCount, ...facts } = context;
    const all = [context.rootNode, ...context.rootNode.childGroups].map(groupReport);
    const results = all.flatMap(({ name: groupName, tests, todos }) => [
      ...tests,
      ...todos.map((description) => ({ type: "todo", groupName, description })),
    ]);
    // The root is listed only when tests would otherwise be missed.
    const groups = all.filter((group, index) => index > 0 || group.tests.length > 0);
    return { ...facts, rootRuntime: context.rootNode.deltaT, groups, results };
  },
  groupFromNode: groupReport,
  testFromNode: testReport,
});
