// A project's own transforms stay loaded for the life of the worker, so it must know when they are out of date.

/** @typedef {import("../compilation.mjs").Request} Request */

export class LoadedTransforms {
  /** @param {string} [extraCertificates] A file that Node would have read as it started. */
  constructor(extraCertificates) {
    this.extraCertificates = extraCertificates;
    /**
     * Absent until a build has a transform, since watching costs time.
     * @type {import("./watch.mjs").TransformWatch | undefined}
     */
    this.watch = undefined;
    /** @type {Request | undefined} */
    this.latest = undefined;
  }

  /** Must be awaited before asc loads them. */
  async startWatching() {
    if (this.watch) return this.watch;
    if (this.extraCertificates) (await import("./certificates.mjs")).trustAlso(this.extraCertificates);
    this.watch = new (await import("./watch.mjs")).TransformWatch();
    return this.watch;
  }

  /**
   * Whether a new worker would build anything differently. Within one run, that is taken to be no.
   * @param {Request} request
   */
  isStaleFor(request) {
    const { watch, latest } = this;
    this.latest = request;
    if (!watch || !latest || latest.run === request.run) return false;
    const hasSameOptions = String(latest.arguments.slice(1)) === String(request.arguments.slice(1));
    return !(hasSameOptions && watch.inputs.complete && watch.unwatched(() => watch.inputs.isUnchanged()));
  }

  /**
   * @template T
   * @param {() => T} action Our own work on the disk.
   */
  unwatched(action) {
    return this.watch ? this.watch.unwatched(action) : action();
  }
}
