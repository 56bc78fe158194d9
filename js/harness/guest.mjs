// One instance: its exports, its clock and its saved states.

import { explain, forgetTrap, halt } from "./traps.mjs";

/** @typedef {import("./protocol.js").Reply} Reply */

const PAGE_SIZE = 1 << 16;

export class Guest {
  /** The next answer of an import that counts. */
  serial = 0;
  deadline = Infinity;
  /** @type {Record<string, any>} */
  exports = {};
  /** @type {(() => void) | undefined} */
  onClose;
  /** @type {Buffer} */
  #bytes = Buffer.alloc(0);
  /** @type {WebAssembly.Global[]} */
  #globals = [];
  /** @type {Map<number, { bytes: Buffer, values: unknown[] }>} */
  #states = new Map();

  /** @param {WebAssembly.Exports} exports */
  adopt(exports) {
    this.exports = exports;
    const names = Object.keys(exports).filter((name) => name.startsWith("assay.state."));
    this.#globals = names.map((name) => this.exports[name]);
  }

  /** @returns {WebAssembly.Memory} */
  get memory() {
    return this.exports["assay.memory"];
  }

  /** @returns {WebAssembly.Global} */
  get stackPointer() {
    return this.exports["assay.stack_pointer"];
  }

  bytes = () => {
    const { buffer } = this.memory;
    if (this.#bytes.buffer !== buffer) this.#bytes = Buffer.from(buffer);
    return this.#bytes;
  };

  checkClock() {
    if (performance.now() > this.deadline) throw halt("timeout");
  }

  /**
   * @param {import("./protocol.js").Call} order
   * @returns {Reply}
   */
  call(order) {
    const target = this.exports[order.export];
    if (typeof target !== "function") return lacks(order.export);
    this.serial = order.serial;
    try {
      return { kind: "done", value: Number(target(...order.arguments)) | 0 };
    } catch (error) {
      const trap = explain(error);
      const fault = order.recover === null ? 0 : this.exports["assay.recover"](order.recover);
      return { kind: "trapped", fault, ...trap };
    } finally {
      forgetTrap();
    }
  }

  /**
   * @param {string} name
   * @returns {Reply}
   */
  global(name) {
    const global = this.exports[name];
    return global instanceof WebAssembly.Global ? { kind: "done", value: Number(global.value) | 0 } : lacks(name);
  }

  /** @param {number} state */
  save(state) {
    this.exports["assay.split_vectors"]();
    const visible = this.bytes().length - this.exports["assay.spare_pages"].value * PAGE_SIZE;
    const values = this.#globals.map((global) => global.value);
    this.#states.set(state, { bytes: Buffer.from(this.bytes().subarray(0, visible)), values });
  }

  /** @param {number} state */
  restore(state) {
    const saved = this.#states.get(state);
    if (!saved) throw new Error("a saved state is gone");
    this.bytes().set(saved.bytes);
    this.exports["assay.spare_pages"].value = (this.bytes().length - saved.bytes.length) / PAGE_SIZE;
    for (const [index, global] of this.#globals.entries()) global.value = saved.values[index];
    this.exports["assay.join_vectors"]();
  }

  /** @param {number} state */
  forget(state) {
    this.#states.delete(state);
  }
}

/**
 * @param {string} text
 * @returns {Reply}
 */
export function refusal(text) {
  return { kind: "trapped", why: "refused", text, offsets: [], fault: 0 };
}

/** @param {string} name */
function lacks(name) {
  return refusal(`the module does not export \`${name}\``);
}
