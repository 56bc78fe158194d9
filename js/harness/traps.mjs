// Says why the guest stopped and where. An exception keeps its identity on its way, since JavaScript may catch it.

import { inspect } from "node:util";

/** @typedef {import("./protocol.js").Trap} Trap */

const MAX_FRAMES = 100;
const STACK_OVERFLOW = "Maximum call stack size exceeded";

Error.stackTraceLimit = MAX_FRAMES;

/** @type {{ error: unknown, trap: Trap } | undefined} */
let latest;
let count = 0;

/** How many exceptions have been explained. */
export function trapCount() {
  return count;
}

/**
 * An exception with which the harness itself stops the guest.
 * @param {Trap["why"]} why
 */
export function halt(why, text = "") {
  const error = new WebAssembly.RuntimeError("unreachable");
  const offsets = offsetsOf(error);
  error.stack = String(error);
  return remember(error, { why, text, offsets }).error;
}

/**
 * Call it where the exception is first caught: one that JavaScript threw is placed at the current stack.
 * @param {unknown} error
 * @returns {Trap}
 */
export function explain(error) {
  if (latest && latest.error === error) return latest.trap;
  if (error instanceof WebAssembly.RuntimeError || (error instanceof RangeError && error.message === STACK_OVERFLOW)) {
    return remember(error, { why: "engine", text: error.message, offsets: offsetsOf(error) }).trap;
  }
  return remember(error, { why: "thrown", text: describe(error), offsets: currentOffsets() }).trap;
}

/** Ends a call: the same value may be thrown again from another place. */
export function forgetTrap() {
  latest = undefined;
}

export function currentOffsets() {
  return offsetsOf(new Error());
}

/** @param {unknown} error */
export function describe(error) {
  const text = error instanceof Error ? error.message || error.name : error;
  const words = typeof text === "string" ? text : inspect(text);
  // JSON cannot carry half of a surrogate pair to assay.
  return Buffer.from(words).toString();
}

/**
 * @param {unknown} error
 * @param {Trap} trap
 */
function remember(error, trap) {
  count++;
  latest = { error, trap };
  return latest;
}

/**
 * V8 formats a stack when it is first read, and gives an offset in a module as a column.
 * @param {Error} error
 * @returns {number[]}
 */
function offsetsOf(error) {
  const usual = Error.prepareStackTrace;
  Error.prepareStackTrace = (_, sites) =>
    sites.filter((site) => site.getFileName()?.startsWith("wasm:")).map((site) => Number(site.getColumnNumber()) - 1);
  try {
    /** @type {unknown} */
    const stack = error.stack;
    return Array.isArray(stack) ? stack.slice(0, MAX_FRAMES) : [];
  } finally {
    Error.prepareStackTrace = usual;
  }
}
