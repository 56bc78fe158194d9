// The counters of one module.
//
// While asc compiles, a counter is only a marker without effect, so that every constant stays constant and every
// condition narrows as it would. The increments are put in afterwards.

/**
 * @typedef {number} Code A Binaryen expression.
 * @typedef {number[]} Site The probes that are hit whenever one place in the code is reached.
 * @typedef {Record<string, (parent: Code, child: Code) => void>} Binaryen Its C interface.
 */

const COUNTER_BYTES = 8;

export class Counters {
  /**
   * @param {import("../compilation.mjs").Compiler} compiler
   * @param {Binaryen} binaryen
   * @param {import("assemblyscript").Module} module
   */
  constructor(compiler, binaryen, module) {
    this.compiler = compiler;
    this.binaryen = binaryen;
    this.module = module;
    /** @type {{ site: Site, marker: Code }[]} */
    this.markers = [];
    /** @type {{ site: Site, fork: Code, when: boolean }[]} */
    this.arms = [];
    /**
     * Generic instances and inlined copies hit the same probes, so they share a counter.
     * @type {Map<string, { index: number, site: Site }>}
     */
    this.distinct = new Map();
    this.address = 0;
  }

  /**
   * A statement that will count `site`, which may still grow.
   * @param {Site} site
   */
  marker(site) {
    const marker = this.module.drop(this.module.i32(0));
    this.markers.push({ site, marker });
    return marker;
  }

  /**
   * `code`, preceded by a marker if there is anything to count.
   * @param {Site} site
   * @param {Code} code
   */
  before(site, code) {
    return site.length > 0 ? this.sequence(this.marker(site), code) : code;
  }

  /**
   * Counts one arm of a Binaryen `if`.
   * @param {Site} site
   * @param {Code} fork
   * @param {boolean} when
   */
  inArm(site, fork, when) {
    this.arms.push({ site, fork, when });
  }

  /**
   * @param {Site[]} sites For a true and for a false condition.
   * @param {Code} fork
   */
  inArms([whenTrue, whenFalse], fork) {
    this.inArm(whenTrue, fork, true);
    this.inArm(whenFalse, fork, false);
  }

  /** @param {(bytes: Uint8Array, alignment: number) => number} allocate Gives the address of new static data. */
  reserve(allocate) {
    for (const { site } of [...this.markers, ...this.arms]) {
      const key = site.join();
      if (key && !this.distinct.has(key)) this.distinct.set(key, { index: this.distinct.size, site });
    }
    if (this.distinct.size === 0) return;
    this.address = allocate(new Uint8Array(this.distinct.size * COUNTER_BYTES), COUNTER_BYTES);
  }

  insertIncrements() {
    const { binaryen, compiler, module } = this;
    for (const { site, marker } of this.markers) {
      if (site.length > 0) binaryen._BinaryenDropSetValue(marker, this.sequence(this.increment(site), module.i32(0)));
    }
    for (const { site, fork, when } of this.arms) {
      const arm = when ? compiler.getIfTrue(fork) : compiler.getIfFalse(fork);
      const replace = when ? binaryen._BinaryenIfSetIfTrue : binaryen._BinaryenIfSetIfFalse;
      replace(fork, arm ? this.sequence(this.increment(site), arm) : this.increment(site));
    }
  }

  /** @param {Site} site */
  increment(site) {
    const { compiler, module } = this;
    const { I64 } = compiler.TypeRef;
    const address = this.address + (this.distinct.get(site.join())?.index ?? 0) * COUNTER_BYTES;
    const count = module.load(COUNTER_BYTES, false, module.i32(address), I64);
    const next = module.binary(compiler.BinaryOp.AddI64, count, module.i64(1));
    return module.store(COUNTER_BYTES, module.i32(address), next, I64);
  }

  /**
   * @param {Code} first
   * @param {Code} last
   */
  sequence(first, last) {
    return this.module.block(null, [first, last], this.compiler.getExpressionType(last));
  }

  describe() {
    return { address: this.address, counters: [...this.distinct.values()].map(({ site }) => site) };
  }
}
