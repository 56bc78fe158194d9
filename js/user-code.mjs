// For the programs that run a project's own JavaScript: configs, transforms, custom reporters and custom harnesses.

import { setImmediate } from "node:timers/promises";

export const OUR_FOLDER = new URL(".", import.meta.url).href;
/** Ends the URL of a module that is loaded a second time. */
export const AFRESH = "#afresh";

/**
 * What was thrown, with only the project's own frames.
 * @param {unknown} error
 */
export function describeError(error) {
  const text = error instanceof Error ? (error.stack ?? error.message) : String(error);
  const isOurFrame = (/** @type {string} */ line) =>
    /^\s+at /.test(line) && (line.includes(OUR_FOLDER) || /\bnode:/.test(line));
  return text
    .split("\n")
    .filter((line) => !isOurFrame(line))
    .join("\n")
    .replaceAll(`${AFRESH}:`, ":");
}

/**
 * Waits for a promise. If nothing is left that could settle it, throws `complaint` where Node would exit in silence.
 * @template T
 * @param {T} promise
 * @param {string} complaint
 * @returns {Promise<Awaited<T>>}
 */
export async function settled(promise, complaint) {
  let giveUp = () => {};
  /** @type {Promise<never>} */
  const stuck = new Promise((_, reject) => {
    giveUp = () => reject(complaint);
  });
  process.once("beforeExit", giveUp);
  try {
    return await Promise.race([promise, stuck]);
  } finally {
    process.off("beforeExit", giveUp);
    // Lets an unhandled rejection surface while assay is still listening.
    await setImmediate();
  }
}
