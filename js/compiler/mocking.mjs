// The mocking transform: lets guest/assay/mock.ts redirect each function that a spec uses as a value.
// It works before the optimiser, which could otherwise inline such a function or merge it with another.

import { walk } from "./syntax.mjs";

/**
 * @typedef {import("./compilation.mjs").Compiler} Compiler
 * @typedef {import("assemblyscript").Program} Program
 * @typedef {import("assemblyscript").Function} Instance
 * @typedef {import("assemblyscript/binaryen").default.Module} Module
 * @typedef {{ binaryen: any, module: Module }} Output
 */

const LIBRARY = "~lib/assay/mock";
const MOCKING_CALL = /\b(mock|spy|callCount)\b/;

/** As in the library. */
const Obstacle = { inlined: 1, method: 2 };

/**
 * The functions whose body some caller holds a copy of.
 * @type {WeakSet<Instance>}
 */
const inlined = new WeakSet();

/** @param {import("./compilation.mjs").Toolchain} toolchain */
export function mocking({ compiler, binaryen }) {
  return class {
    /** @param {Program} program */
    afterInitialize(program) {
      if (!hasMocks(program)) return;
      const calls = findCalls(compiler, program);
      for (const { args } of calls) {
        const element = lookUp(compiler, program, args[0]);
        if (element instanceof compiler.FunctionPrototype) element.decoratorFlags &= ~compiler.DecoratorFlags.Inline;
      }
      helpInference(compiler, program, calls);
    }

    /** @param {Module} module */
    afterCompile(module) {
      if (!module.getFunction(`${LIBRARY}/intercept`)) return;
      // asc puts `program` on the prototype.
      redirectAll(compiler, /** @type {any} */ (this).program, { binaryen, module });
    }
  };
}

/**
 * Is called once, before any build.
 * @param {Compiler} compiler
 */
export function prepareForMocks(compiler) {
  const prototype = /** @type {any} */ (compiler.Compiler.prototype);
  const { ensureVarargsStub, makeCallInline } = prototype;
  /** @type {(instance: Instance, ...rest: unknown[]) => unknown} */
  prototype.makeCallInline = function (instance, ...rest) {
    if (hasMocks(instance.program)) inlined.add(instance);
    return makeCallInline.call(this, instance, ...rest);
  };
  // asc crashes on an import with default parameters that is used as a value: it takes the stub that fills them in
  // for an import as well, and gives it no locals.
  /** @param {Instance} instance */
  prototype.ensureVarargsStub = function (instance) {
    const { flags } = instance.prototype;
    if (hasMocks(instance.program)) instance.prototype.flags &= ~compiler.CommonFlags.Ambient;
    const stub = ensureVarargsStub.call(this, instance);
    instance.prototype.flags = flags;
    return stub;
  };
}

/** @param {Program} program */
function hasMocks(program) {
  return program.filesByName.has(LIBRARY);
}

/**
 * The calls of the library's functions.
 * @param {Compiler} compiler
 * @param {Program} program
 */
function findCalls(compiler, program) {
  /** @type {import("assemblyscript").CallExpression[]} */
  const calls = [];
  for (const source of program.sources) {
    if (source.internalPath.startsWith("~lib/assay/") || !MOCKING_CALL.test(source.text)) continue;
    walk(compiler, source, (node) => {
      if (!(node instanceof compiler.CallExpression)) return;
      if (lookUp(compiler, program, node.expression)?.file.source.internalPath === LIBRARY) calls.push(node);
    });
  }
  return calls;
}

/**
 * Infers a call's type argument from its original alone. By itself asc cannot for a name such as `Math.random`,
 * crashes on a generic function, and damages its own `() => void` type on a replacement such as `() => 4`.
 * @param {Compiler} compiler
 * @param {Program} program
 * @param {import("assemblyscript").CallExpression[]} calls
 */
function helpInference(compiler, program, calls) {
  const [originals, replacements] = [0, 1].map((position) => new Set(calls.map(({ args }) => args[position])));
  const { resolver } = program;
  const { resolveExpression } = resolver;
  resolver.resolveExpression = (node, flow, ...rest) => {
    if (replacements.has(node)) return compiler.Type.auto;
    const element = originals.has(node) && resolver.lookupExpression(node, flow, ...rest);
    if (!(element instanceof compiler.FunctionPrototype)) return resolveExpression.call(resolver, node, flow, ...rest);
    const obstacle = [
      element.is(compiler.CommonFlags.Instance) && "a method. Override it in a subclass",
      element.hasDecorator(compiler.DecoratorFlags.Builtin) && "built in. Mock a plain function that calls it",
      element.is(compiler.CommonFlags.Generic) && "generic. Mock a plain function that calls it",
    ].find(Boolean);
    if (!obstacle) return resolver.resolveFunction(element, null)?.type ?? null;
    const message = `\`${element.name}\` cannot be mocked: it is ${obstacle} instead`;
    program.error(compiler.DiagnosticCode.User_defined_0, node.range, message);
    return null;
  };
}

/**
 * What a name, or a chain of names with dots, means at the top level of its file.
 * @param {Compiler} compiler
 * @param {Program} program
 * @param {import("assemblyscript").Expression | undefined} name
 * @returns {import("assemblyscript").Element | null | undefined}
 */
function lookUp(compiler, program, name) {
  if (name instanceof compiler.PropertyAccessExpression) {
    return lookUp(compiler, program, name.expression)?.getMember(name.property.text);
  }
  if (!(name instanceof compiler.IdentifierExpression)) return null;
  return program.filesByName.get(name.range.source.internalPath)?.lookup(name.text);
}

/**
 * @param {Compiler} compiler
 * @param {Program} program
 * @param {Output} output
 */
function redirectAll(compiler, program, output) {
  const imports = importsBySource(output);
  /** @type {Map<string[], number>} */
  const firstSlots = new Map();
  for (const instance of program.instancesByName.values()) {
    if (!(instance instanceof compiler.Function) || !instance.memorySegment) continue;
    const { buffer, byteOffset } = instance.memorySegment.buffer;
    const slot = new DataView(buffer, byteOffset).getUint32(program.totalOverhead, true);
    const obstacle = instance.signature.thisType ? Obstacle.method : inlined.has(instance) && Obstacle.inlined;
    const names = imports.get(instance.internalName) ?? [instance.internalName];
    const first = firstSlots.get(names);
    if (obstacle) {
      answer(output, "obstacleTo", slot, obstacle);
    } else if (first) {
      answer(output, "firstSlot", slot, first);
    } else {
      firstSlots.set(names, slot);
      for (const name of names) redirect(output, name, slot);
    }
  }
}

/**
 * Has one of the library's functions return `value` for `slot`.
 * @param {Output} output
 * @param {string} question
 * @param {number} slot
 * @param {number} value
 */
function answer(output, question, slot, value) {
  const { binaryen, module } = output;
  const isIt = module.i32.eq(module.local.get(0, binaryen.i32), module.i32.const(slot));
  prepend(output, `${LIBRARY}/${question}`, module.if(isIt, module.return(module.i32.const(value))));
}

/**
 * For the name of each imported function, the names of all that declare the same import.
 * @param {Output} output
 */
function importsBySource({ binaryen, module }) {
  /** @type {Map<string, string[]>[]} */
  const [bySource, byName] = [new Map(), new Map()];
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const { name, module: from, base, params, results } = binaryen.getFunctionInfo(module.getFunctionByIndex(index));
    if (!base) continue;
    const source = JSON.stringify([from, base, params, results]);
    const names = bySource.get(source) ?? [];
    names.push(name);
    bySource.set(source, names);
    byName.set(name, names);
  }
  return byName;
}

/**
 * @param {Output} output
 * @param {string} name
 * @param {number} slot
 */
function redirect(output, name, slot) {
  const { binaryen, module } = output;
  const { module: from, base, params, results } = binaryen.getFunctionInfo(module.getFunction(name));
  const types = /** @type {number[]} */ (binaryen.expandType(params));
  const operands = () => types.map((type, index) => module.local.get(index, type));
  if (base) {
    module.removeFunction(name);
    module.addFunctionImport(`${name}@host`, from, base, params, results);
    module.addFunction(name, params, results, [], module.call(`${name}@host`, operands(), results));
  }
  const destination = module.global.get(`${LIBRARY}/destination`, binaryen.i32);
  const call = module.call_indirect("0", destination, operands(), params, results);
  const steps = results === binaryen.none ? [call, module.return()] : [module.return(call)];
  // A replacement with default parameters must hear that it has been given them all.
  if (module.getGlobal("~argumentsLength")) {
    steps.unshift(module.global.set("~argumentsLength", module.i32.const(types.length)));
  }
  const isMocked = module.call(`${LIBRARY}/intercept`, [module.i32.const(slot)], binaryen.i32);
  prepend(output, name, module.if(isMocked, module.block(null, steps)));
}

/**
 * @param {Output} output
 * @param {string} name
 * @param {number} statement
 */
function prepend({ binaryen, module }, name, statement) {
  const target = module.getFunction(name);
  const { body, results } = binaryen.getFunctionInfo(target);
  binaryen._BinaryenFunctionSetBody(target, module.block(null, [statement, body], results));
}
