// as-harness's harness object. It only passes each call on to assay, which has the traversal and the planner.

import { receive, send } from "../channel.mjs";

/** @typedef {{ type: string, data: unknown }} Event */

const EVENTS = [
  ...["nodeFound", "nodeStart", "nodePass", "nodeFail", "failMessage"],
  ...["callbackStart", "callbackPass", "callbackFail", "diagnostic", "log", "debug"],
];

/**
 * The numbers of the modules that assay holds.
 * @type {Map<Uint8Array, number>}
 */
const modules = new Map();

/** assay lets its modules go after each spec file. */
export function forgetModules() {
  modules.clear();
}

export class Bridge {
  #engine;
  #bytes;
  /** @type {Map<string, (data: unknown) => void>} */
  #listeners = new Map();

  /**
   * @param {string} engine
   * @param {Uint8Array} bytes
   */
  constructor(engine, bytes) {
    this.#engine = engine;
    this.#bytes = bytes;
    // as-harness's methods are closures, so a wrapper may copy them or call them without their object.
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Bridge.prototype))) {
      if (name !== "constructor") Object.assign(this, { [name]: value.bind(this) });
    }
  }

  static {
    for (const type of EVENTS) {
      /** @type {(this: Bridge, listener: (data: unknown) => void) => void} */
      const on = function (listener) {
        if (typeof listener !== "function") throw new TypeError("expected a callback function");
        this.#listeners.set(type, listener);
      };
      Object.assign(Bridge.prototype, { [`on${type[0].toUpperCase()}${type.slice(1)}`]: on });
    }
  }

  async start() {
    const result = this.#ask("Start");
    for (const { discovery, executions } of result.branches) {
      this.#emit(discovery.nodes.map((/** @type {unknown} */ data) => ({ type: "nodeFound", data })));
      for (const { events } of executions) this.#emit(events);
    }
    return result;
  }

  /** @param {ArrayLike<number>} nodeIndex */
  discover(nodeIndex) {
    return this.#visit("Discover", nodeIndex);
  }

  /** @param {ArrayLike<number>} nodeIndex */
  run(nodeIndex) {
    return this.#visit("Run", nodeIndex);
  }

  /**
   * @param {string} exportName
   * @returns {number}
   */
  callI32(exportName) {
    if (typeof exportName !== "string") throw new TypeError("expected the name of an export");
    return this.#ask({ Call: exportName });
  }

  /** @returns {unknown} */
  getCoverageSnapshot() {
    return this.#ask("Coverage");
  }

  resetCoverage() {
    this.#ask("ResetCoverage");
  }

  close() {
    this.#listeners.clear();
  }

  /**
   * @param {"Discover" | "Run"} action
   * @param {ArrayLike<number>} nodeIndex
   * @returns {boolean}
   */
  #visit(action, nodeIndex) {
    const index = Array.from(nodeIndex ?? [-1]);
    if (!index.every((ordinal) => ordinal === ordinal >>> 0)) return false;
    const { ok, events } = this.#ask({ Visit: [action, index] });
    this.#emit(events);
    return ok;
  }

  /** @param {Event[]} events */
  #emit(events) {
    for (const { type, data } of events) this.#listeners.get(type)?.(structuredClone(data));
  }

  /** @param {unknown} question */
  #ask(question) {
    if (!modules.has(this.#bytes)) modules.set(this.#bytes, exchange({ Load: this.#engine }, [this.#bytes]));
    return exchange({ Ask: [modules.get(this.#bytes), question] });
  }
}

/**
 * @param {object} request
 * @param {Uint8Array[]} [bytes]
 */
function exchange(request, bytes) {
  send(request, bytes);
  const { message } = receive();
  if ("Err" in message) throw new Error(message.Err);
  return message.Ok;
}
