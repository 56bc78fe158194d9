// Declares tests, suites and hooks whose tests get fresh state. The tree lives in the host: a node is only a number here.
//
// A callback is passed as `changetype<usize>(callback)`, where 0 is an empty body, and takes one reference. The host
// calls it with the `context` that was passed beside it, which must stay alive: a global's value, or a pinned object.

import * as host from "./imports";
import { resetAttempt } from "./running";

/** In place of a node's id: the node whose body is running. At the top level that is the file's root. */
@inline export const CURRENT = 0;

/** How a node is declared. Combine them with `|`. */
export const enum Flag {
  TEST = 0,
  SUITE = 1,
  /** Its body never runs. */
  SKIP = 2,
  /** It is not run as a test, but its children are. */
  TODO = 4,
  /** Its siblings without this flag are left out. */
  ONLY = 8,
  /** The test passes when its body throws. It does nothing on a suite. */
  EXPECT_FAILURE = 16,
  /** The tests in it form a chain that a failure breaks. Sibling tests with this flag also take turns, in order. */
  SEQUENTIAL = 32,
  /** Everything below it is `ONLY`. */
  ONLY_BELOW = 64,
  /** Every test below it is `EXPECT_FAILURE`. */
  EXPECT_FAILURE_BELOW = 128,
}

export const enum Hook {
  BEFORE_ALL,
  BEFORE_EACH,
  AFTER_EACH,
  AFTER_ALL,
}

const enum Hint {
  RUNNER_MODE,
  FAILURE_POLICY,
}

let lastId = 0;

/** Declares a test or suite and returns its id. `parent` may be a node that the running body declared earlier. */
export function declareNode(flags: i32, name: string, body: usize, context: usize, parent: i32 = CURRENT): i32 {
  if (!lastId) host.beforeSaving(resetAttempt);
  host.declareNode(name, ++lastId, flags, body, context, parent);
  return lastId;
}

/** Inside a hook, `CURRENT` is the running test. */
export function declareHook(kind: Hook, hook: usize, context: usize, owner: i32 = CURRENT): void {
  if (hook) host.declareHook(kind, hook, context, owner);
}

// Each hint holds for a node and everything below it. `false` returns to what the ancestors say.

export function setInBand(node: i32, isOn: bool): void {
  host.setHint(node, Hint.RUNNER_MODE, isOn ? 1 : 0);
}

export function setContinueOnFailure(node: i32, isOn: bool): void {
  host.setHint(node, Hint.FAILURE_POLICY, isOn ? 1 : 0);
}

export function setBail(node: i32, isOn: bool): void {
  host.setHint(node, Hint.FAILURE_POLICY, isOn ? 2 : 0);
}

/** A handle on a declared test. It is the test's id, `changetype<TestDeclaration>(id)`, so it takes no memory. */
@unmanaged
export class TestDeclaration {
  /** Runs this test only after `other` has passed, and blocks it otherwise. */
  dependsOn(other: TestDeclaration | null = null): TestDeclaration {
    host.dependsOn(changetype<i32>(this), changetype<i32>(other));
    return this;
  }

  /** Runs this test and its children on the file's own thread, one at a time. */
  inBand(isOn: bool = true): TestDeclaration {
    setInBand(changetype<i32>(this), isOn);
    return this;
  }

  /** Runs its children one at a time, and blocks the rest after a failure. */
  bail(isOn: bool = true): TestDeclaration {
    setBail(changetype<i32>(this), isOn);
    return this;
  }

  /** Takes this test and its children out of an enclosing `bail`. */
  continueOnFailure(isOn: bool = true): TestDeclaration {
    setContinueOnFailure(changetype<i32>(this), isOn);
    return this;
  }
}
