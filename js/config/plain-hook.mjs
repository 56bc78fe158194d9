// Tries a copy of a config's `instantiate` hook with stand-ins, to learn whether the hook can be skipped.

/**
 * Whether the hook supplies nothing but `env.memory`, passes the binary on unchanged, leaves the result alone and
 * reaches nothing outside itself. The hook itself is not called, so the trial has no effect.
 * @param {Function} hook
 */
export async function isPlain(hook) {
  let doubt = false;
  /** An object that nobody can look into unnoticed. Awaiting it is no look. */
  const sealed = () => {
    const notice = {
      /** @type {(_: object, trap: keyof typeof Reflect) => Function} */
      get:
        (_, trap) =>
        (/** @type {any[]} */ ...details) => {
          doubt ||= !(trap === "get" && details[1] === "then");
          return /** @type {Function} */ (Reflect[trap])(...details);
        },
    };
    return new Proxy({}, new Proxy({}, notice));
  };
  const [config, memory, binary, imports, result] = Array.from({ length: 5 }, sealed);
  // Every name that the hook does not declare itself is looked up here, and is undefined.
  const outside = new Proxy(Object.create(null), {
    has(_, name) {
      doubt ||= name !== "undefined";
      return true;
    },
  });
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

  // The copy may well fail in a promise that it does not return.
  const onRejection = () => {
    doubt = true;
  };
  process.on("unhandledRejection", onRejection);
  try {
    const trial = copy(hook, outside).call(config, memory, createImports, instantiate, binary);
    // A hook may also use the result in a `then` of its own, which runs a moment later.
    const moment = new Promise(setImmediate);
    const returned = await Promise.race([trial, moment]).finally(() => moment);
    return returned === result && !doubt;
  } catch {
    return false;
  } finally {
    process.off("unhandledRejection", onRejection);
  }
}

/**
 * The same function, cut off from its closure.
 * @param {Function} hook
 * @param {object} scope
 * @returns {Function}
 */
function copy(hook, scope) {
  const source = String(hook);
  // These reach outside without naming a variable.
  if (/\bimport\s*[(/]|\b(constructor|__proto__)\b/.test(source)) throw new Error("it reaches outside");
  /** @param {string} expression */
  const evaluate = (expression) =>
    new Function("scope", `with (scope) return function () { "use strict"; return (${expression}); }`)(scope)();
  try {
    return evaluate(source);
  } catch {
    // A method is no expression by itself.
    return Object.values(evaluate(`{ ${source} }`))[0];
  }
}
