// Guest values as reporters see them. Each stays in assay, which hands out its parts and prints it when asked.

import { ask } from "./ask.mjs";

/** @typedef {{ value: number, part: number }} Place */
/** @typedef {{ place: Place, hasKeys: boolean, hasValues: boolean, fields: Record<string, any> }} ValueData */

const LIMITS = ["indent", "tab", "maxExpandLevel", "maxPropertyCount", "maxLineLength"];
const FLOAT = 8;

export class ReflectedValue {
  #place;

  /**
   * @param {ValueData} data
   * @param {Map<number, ReflectedValue>} [made] The other parts of the same value, so that a cycle stays one.
   */
  constructor({ place, hasKeys, hasValues, fields }, made = new Map()) {
    this.#place = place;
    made.set(place.part, this);
    // JSON has no NaN or infinity, so a float comes as text.
    Object.assign(this, fields, fields.type === FLOAT && { value: Number(fields.value) });

    /** @param {ValueData} data */
    const part = (data) => made.get(data.place.part) ?? new ReflectedValue(data, made);
    /** @type {Record<string, ReflectedValue[]>} */
    const fetched = {};
    for (const [side, has] of Object.entries({ keys: hasKeys, values: hasValues })) {
      const get = () => {
        if (has) fetched[side] ??= ask({ Parts: { place, side } }).map(part);
        return fetched[side] ?? null;
      };
      Object.defineProperty(this, side, { enumerable: true, get });
    }
  }

  /**
   * @param {Record<string, any>} [options]
   * @returns {string}
   */
  stringify(options = {}) {
    const given = LIMITS.filter((name) => options[name] >= 0);
    const limits = Object.fromEntries(given.map((name) => [name, Math.min(Math.trunc(options[name]), 2 ** 31)]));
    /** @type {[string | null, string][]} */
    const tokens = ask({ Stringify: { place: this.#place, limits } });
    return tokens.map(([kind, text]) => options[`${kind}Formatter`]?.(text) ?? text).join("");
  }

  /** @param {ReflectedValue} value */
  static place(value) {
    return value.#place;
  }
}
