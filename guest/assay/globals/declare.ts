// The declarations whose tests share their file's instance.

import { Callback, declareGroup, declareNegatedTest, declareTest, declareTodo } from "../core/imports";

export { afterAll, afterEach, beforeAll, beforeEach, declareTodo as todo } from "../core/imports";

function nothing(): void {}

export function describe(name: string = "", body: Callback = nothing): void {
  declareGroup(name, body);
}

export function it(name: string, body: Callback): void {
  declareTest(name, body);
}

/** A test that passes when its body throws. `message` is shown when it does not. */
export function throws(name: string, body: Callback, message: string | null = null): void {
  declareNegatedTest(name, body, message);
}

export function xit(name: string, body: Callback): void {
  declareTodo(name);
}
