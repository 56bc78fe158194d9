// What a test with fresh state can learn and say about itself while it runs.

import * as host from "./imports";

export { diagnostic } from "./imports";

const enum Text {
  NAME,
  FULL_NAME,
  TEST_NAME,
  TEST_FULL_NAME,
  SUITE_NAME,
  ERROR,
}

const enum Fact {
  PASSED,
  IS_ATTEMPT,
}

@inline const NO_PLAN = -1;

let counted = 0;
let planned = NO_PLAN;
let isOnly = false;

/** Keeps what an ancestor's body counted or asked for from reaching the tests below it. */
export function resetAttempt(): void {
  counted = 0;
  planned = NO_PLAN;
  isOnly = false;
}

/** Counts one assertion, and fails as soon as the plan is exceeded. */
export function countAssertion(): void {
  if (<u32>++counted > <u32>planned) host.failPlan(planned, counted);
}

/** How many assertions the test and its hooks have made. */
export function assertionCount(): i32 {
  return counted;
}

/** Fails the test unless it has made exactly `count` assertions after its last hook. */
export function plan(count: i32): void {
  planned = count;
  if (counted > count) host.failPlan(count, counted);
  host.declarePlan(checkPlan);
}

/** Allows no further assertion. An earlier plan still holds. */
export function endPlan(): void {
  if (planned == NO_PLAN) planned = counted;
}

function checkPlan(): void {
  if (counted != planned) host.failPlan(planned, counted);
}

/** Reports the running test as skipped, even if its body then throws. It returns. */
export function skip(reason: string | null): void {
  host.setAside(reason, false);
}

/** Reports the running test as todo, even if its body then throws. It returns. */
export function todo(reason: string | null): void {
  host.setAside(reason, true);
}

export function runOnly(isOn: bool): void {
  isOnly = isOn;
}

/** Whether a child that is declared through a context now should have `Flag.ONLY`. */
export function isRunOnly(): bool {
  return isOnly;
}

function text(which: Text): string {
  return changetype<string>(host.currentText(which, idof<string>()));
}

/** The name of the node that owns the running body or hook. The root's is `~root`. */
export function currentName(): string {
  return text(Text.NAME);
}

/** The names from the root, which is left out, to that node, joined by ` > `. */
export function currentFullName(): string {
  return text(Text.FULL_NAME);
}

/** The name of the running test, in its hooks too. */
export function testName(): string {
  return text(Text.TEST_NAME);
}

export function testFullName(): string {
  return text(Text.TEST_FULL_NAME);
}

/** The name of the nearest suite around the running test, or an empty string. */
export function suiteName(): string {
  return text(Text.SUITE_NAME);
}

/** The address of a string that says why the running test failed, or 0. */
export function error(): usize {
  return changetype<usize>(text(Text.ERROR));
}

/** Whether the running test's body has returned. */
export function passed(): bool {
  return host.currentFlag(Fact.PASSED);
}

/** 1 in a test's real run, and 0 while a body is replayed for the tests below it. */
export function attempt(): i32 {
  return <i32>host.currentFlag(Fact.IS_ATTEMPT);
}
