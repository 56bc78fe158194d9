// Tries a config's `instantiate` hook once with stand-ins, to learn whether it can be skipped.

/**
 * Whether the hook supplies nothing but `env.memory`, passes the binary on unchanged and leaves the result alone.
 * @param {Function} hook
 */
export async function isPlain(hook) {
  let doubt = false;
  /**
   * An object that nobody can look into unnoticed. Awaiting it is no look.
   * @template {object} T
   * @param {T} target
   */
  const sealed = (target) => {
    const notice = {
      /** @type {(_: object, trap: keyof typeof Reflect) => Function} */
      get:
        (_, trap) =>
        (/** @type {any[]} */ ...details) => {
          doubt ||= !(trap === "get" && details[1] === "then");
          return /** @type {Function} */ (Reflect[trap])(...details);
        },
    };
    return new Proxy(target, new Proxy({}, notice));
  };
  const [memory, binary, imports, result] = [sealed({}), sealed({}), sealed({}), sealed({})];
  let calls = 0;

  /** @param {Record<string, object>[]} supplied */
  const createImports = (...supplied) => {
    for (const [module, members] of supplied.flatMap((modules) => Object.entries(modules ?? {}))) {
      const isBare = Object.getPrototypeOf(members) === Object.prototype;
      /** @type {(entry: [string, unknown]) => boolean} */
      const isMemory = ([name, value]) => module === "env" && name === "memory" && value === memory;
      doubt ||= !isBare || !Object.entries(members).every(isMemory);
    }
    return imports;
  };
  /** @type {(bytes: unknown, linked: unknown) => Promise<object>} */
  const instantiate = async (bytes, linked) => {
    doubt ||= ++calls > 1 || bytes !== binary || linked !== imports;
    return result;
  };

  try {
    const returned = await hook(memory, createImports, instantiate, binary);
    // A hook may also use the result in a `then` of its own, which runs a moment later.
    await new Promise(setImmediate);
    return returned === result && !doubt;
  } catch {
    return false;
  }
}
