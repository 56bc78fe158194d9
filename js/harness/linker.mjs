// Makes a module's imports out of assay's links and what the project supplies.

import { isAheadOfHost, recordCall, recordCaught } from "./events.mjs";
import { askHost } from "./orders.mjs";
import { currentOffsets, explain, halt, trapCount } from "./traps.mjs";

/** @typedef {import("./protocol.js").Link} Link */
/** @typedef {import("./protocol.js").Imports} Imports */
/** @typedef {(...values: any[]) => unknown} Callable */

export class Linker {
  /** What has been linked already. A hook hands that back, perhaps with more beside it. */
  #ours = new WeakSet();

  /**
   * @param {import("./guest.mjs").Guest} guest
   * @param {Link[]} links
   * @param {WebAssembly.Memory} memory
   * @param {Record<string, Callable>} wasi
   */
  constructor(guest, links, memory, wasi) {
    this.guest = guest;
    this.links = links;
    this.memory = memory;
    this.wasi = wasi;
  }

  /**
   * Merges `supplied` module by module, later ones winning, and adds everything that assay has to offer.
   * @param {Imports[]} supplied
   */
  merge(supplied) {
    /** @type {Imports} */
    const imports = {};
    for (const [module, members] of supplied.flatMap((modules) => Object.entries(modules ?? {}))) {
      imports[module] = { ...imports[module], ...members };
    }
    return this.#link(imports, imports, false);
  }

  /**
   * Exactly what the module imports. A function that nobody supplies traps when it is called.
   * @param {Imports} imports
   */
  complete(imports) {
    return this.#link(imports, { ...imports }, true);
  }

  /**
   * @param {Imports} supplied
   * @param {Imports} imports
   * @param {boolean} isFinal
   */
  #link(supplied, imports, isFinal) {
    for (const [index, link] of this.links.entries()) {
      const { module, name } = link;
      const linked = this.#choose(link, index, supplied[module]?.[name]) ?? (isFinal ? missing(link) : undefined);
      if (linked === undefined) continue;
      if (typeof linked === "function") this.#ours.add(linked);
      if (isFinal && imports[module] === supplied[module]) imports[module] = { ...supplied[module] };
      imports[module] ??= {};
      imports[module][name] = linked;
    }
    return imports;
  }

  /**
   * @param {Link} link
   * @param {number} index
   * @param {any} own
   */
  #choose(link, index, own) {
    if (this.#ours.has(own)) return own;
    if (link.to === "memory") return own instanceof WebAssembly.Memory ? own : this.memory;
    if (link.to === "value") return own ?? fromMath(link);
    if (typeof own === "function" && link.own === "preferred") return this.#watched(own);
    if (link.to === "tick") return () => this.#tick();
    if (link.to === "wasi") return this.wasi[link.name] && this.#watched(this.wasi[link.name]);
    if (link.to !== "host") return undefined;
    const forward = fromMath(link) ?? this.#forward(link, index);
    return typeof own === "function" && link.own === "calledFirst" ? inTurn(own, forward) : forward;
  }

  #tick() {
    this.guest.checkClock();
    // Unlike a batch that has filled up, a tick never comes from inside the allocator, so it is safe to stop here.
    if (isAheadOfHost()) askHost(this.guest);
  }

  /**
   * @param {import("./protocol.js").HostLink} link
   * @param {number} index
   * @returns {Callable}
   */
  #forward(link, index) {
    const { guest } = this;
    /** @param {number[]} values */
    const record = (values) => recordCall(link, index, values, guest.bytes, link.wantsStack ? currentOffsets() : []);
    if (link.answer === "Awaited") {
      return (...values) => {
        guest.checkClock();
        return askHost(guest, () => record(values));
      };
    }
    return (...values) => {
      if (!record(values) || link.answer === "Never") throw halt("stopped");
      if (link.answer === "Serial") return guest.serial++;
      return link.answer === "FirstArgument" ? values[0] : Number(link.answer === "One");
    };
  }

  /**
   * A function that is not assay's may throw, be slow, or call the guest and catch its trap.
   * @param {Callable} foreign
   * @returns {Callable}
   */
  #watched(foreign) {
    const { guest } = this;
    return (...values) => {
      const [traps, stackPointer] = [trapCount(), guest.stackPointer?.value];
      let result;
      try {
        result = foreign(...values);
      } catch (error) {
        explain(error);
        throw error;
      }
      if (trapCount() !== traps) {
        guest.stackPointer.value = stackPointer;
        recordCaught();
      }
      guest.checkClock();
      return result;
    };
  }
}

/**
 * JavaScript's own `Math` needs no round trip.
 * @param {Link} link
 */
function fromMath({ module, name }) {
  const member = module === "Math" ? name : module === "env" && /^Math\.(.+)/.exec(name)?.[1];
  return member ? Reflect.get(Math, member) : undefined;
}

/** @param {Link} link */
function missing({ module, name, to }) {
  if (to === "value") throw new Error(`nothing supplies the import "${name}" of module "${module}"`);
  return () => {
    throw halt("missing", `${module}\0${name}`);
  };
}

/**
 * @param {Callable} first
 * @param {Callable} second Runs even if `first` throws, and its own exception wins.
 * @returns {Callable}
 */
function inTurn(first, second) {
  return (...values) => {
    try {
      first(...values);
    } finally {
      second(...values);
    }
  };
}
