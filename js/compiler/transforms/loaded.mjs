// A worker outlives its run, but what a project's own transforms remember must not. Their modules are evaluated anew
// for each run, and where that would not do, the worker is out of date.

/** @typedef {import("../compilation.mjs").Request} Request */

export class LoadedTransforms {
  /**
   * @param {import("../compilation.mjs").Compiler} compiler
   * @param {string} compilerFolder
   * @param {string} [extraCertificates] A file that Node would have read as it started.
   */
  constructor(compiler, compilerFolder, extraCertificates) {
    this.compiler = compiler;
    this.compilerFolder = compilerFolder;
    this.extraCertificates = extraCertificates;
    /**
     * Absent until a build has a transform, since watching costs time.
     * @type {import("./watch.mjs").TransformWatch | undefined}
     */
    this.watch = undefined;
    /** @type {unknown[]} */
    this.unpatched = [];
    /** @type {Request | undefined} */
    this.latest = undefined;
  }

  /** Must be awaited before asc loads them. */
  async startWatching() {
    if (this.watch) return this.watch;
    if (this.extraCertificates) (await import("./certificates.mjs")).trustAlso(this.extraCertificates);
    this.watch = new (await import("./watch.mjs")).TransformWatch(this.compilerFolder);
    this.unpatched = patchable(this.compiler);
    return this.watch;
  }

  /**
   * Whether a new worker would build anything differently. Within one run, that is taken to be no.
   * @param {Request} request
   */
  isStaleFor(request) {
    const { watch, latest, unpatched } = this;
    if (!watch || !latest || latest.run === request.run) return false;
    const hasSameOptions = String(latest.arguments.slice(1)) === String(request.arguments.slice(1));
    const now = patchable(this.compiler);
    const isPatched = now.length !== unpatched.length || now.some((part, index) => !Object.is(part, unpatched[index]));
    if (isPatched || !hasSameOptions || !watch.modules.canForget() || !watch.inputs.complete) return true;
    return !watch.unwatched(() => watch.inputs.isUnchanged());
  }

  /** @param {Request} request */
  prepareFor(request) {
    if (this.latest?.run !== request.run) this.watch?.modules.forget();
    this.latest = request;
  }

  /**
   * @template T
   * @param {() => T} action Our own work on the disk.
   */
  unwatched(action) {
    return this.watch ? this.watch.unwatched(action) : action();
  }
}

/**
 * What a transform could change outside its own modules: the names of the globals, and the compiler's methods.
 * @param {import("../compilation.mjs").Compiler} compiler
 */
function patchable(compiler) {
  const owners = Object.values(compiler).flatMap((it) => (typeof it === "function" ? [it, it.prototype ?? {}] : []));
  const members = owners.flatMap((owner) => Object.values(Object.getOwnPropertyDescriptors(owner)));
  const methods = members.map(({ get, value }) => get ?? value).filter((member) => typeof member === "function");
  return [...Reflect.ownKeys(globalThis), ...methods];
}
