// A subclass of asc's compiler that notes where each probe is reached. It works on the code that asc makes, never on
// the syntax, so the same trees serve builds with and without coverage.

/**
 * @typedef {import("assemblyscript").Node} Node
 * @typedef {import("assemblyscript").Statement} Statement
 * @typedef {import("assemblyscript").Function} Instance
 * @typedef {import("./counters.mjs").Code} Code
 * @typedef {import("./counters.mjs").Site} Site
 * @typedef {Map<import("assemblyscript").Source, { survey: import("./survey.mjs").Survey, base: number }>} Measured
 *   `base` is the number, in the whole module, of the file's first probe.
 */

/**
 * @param {import("../compilation.mjs").Compiler} compiler
 * @param {Measured} measured
 * @param {import("./counters.mjs").Counters} counters
 */
export function countingCompiler(compiler, measured, counters) {
  const { CommonFlags, ExpressionId, getExpressionId } = compiler;
  /**
   * The innermost place that is counted at run time. What asc works out at compile time is counted there.
   * @type {Site}
   */
  let here = [];
  /**
   * The statement or signature that was just compiled, if nothing can stop the code after its counter.
   * @type {{ node: Node, site: Site } | undefined}
   */
  let straight;
  /** How many calls and checked conversions have been compiled. */
  let hazards = 0;
  /**
   * The operands of the innermost `?:`, `&&` or `||`, with the code of those that were compiled.
   * @type {{ node: Node, site: Site, code?: Code }[]}
   */
  let operands = [];
  /**
   * The parameters whose constant defaults are being compiled at a call, which counts them itself.
   * @type {import("assemblyscript").ParameterNode[]}
   */
  let omitted = [];

  /** @param {Node} node */
  const surveyOf = (node) => measured.get(node.range.source)?.survey;

  /**
   * @param {Node} node
   * @param {number | undefined} probe
   * @returns {Site}
   */
  const siteOf = (node, probe) => (probe === undefined ? [] : [(measured.get(node.range.source)?.base ?? 0) + probe]);

  /** @param {Node} node */
  const entryOf = (node) => siteOf(node, surveyOf(node)?.entries.get(node));

  /** @param {Node | null} node */
  const initialiserOf = (node) => (node ? siteOf(node, surveyOf(node)?.initialisers.get(node)) : []);

  /** @param {Node} node */
  const armsOf = (node) =>
    surveyOf(node)
      ?.forks.get(node)
      ?.map((probe) => siteOf(node, probe));

  /** @param {Statement[]} statements */
  function filled(statements) {
    if (statements.length > 0) return statements;
    return [...measured.values()].flatMap(({ survey }) => survey.placeholders.get(statements) ?? []);
  }

  /**
   * @template T
   * @param {Site} site
   * @param {() => T} compile
   */
  function within(site, compile) {
    const outer = here;
    here = site;
    const result = compile();
    here = outer;
    return result;
  }

  /**
   * @template T
   * @param {typeof omitted} parameters
   * @param {() => T} compile
   */
  function omitting(parameters, compile) {
    const outer = omitted;
    omitted = parameters;
    const result = compile();
    omitted = outer;
    return result;
  }

  /**
   * @param {typeof operands} own
   * @param {() => Code} compile
   */
  function withOperands(own, compile) {
    const outer = operands;
    operands = own;
    const code = compile();
    operands = outer;
    return code;
  }

  /**
   * @param {Code} fork
   * @param {Site[]} arms
   */
  function countArms(fork, [whenTrue, whenFalse]) {
    counters.inArm(whenTrue, fork, true);
    counters.inArm(whenFalse, fork, false);
  }

  // Most of these methods are private in asc's declarations.
  const Compiler = /** @type {new () => Record<string, any>} */ (/** @type {unknown} */ (compiler.Compiler));
  return class extends Compiler {
    /** @param {import("assemblyscript").Global} global */
    compileGlobal(global) {
      if (global.is(CommonFlags.Compiled)) return super.compileGlobal(global);
      const site = entryOf(global.declaration);
      if (!global.declaration.range.source.isLibrary) this.currentBody.push(counters.marker(site));
      return within(site, () => super.compileGlobal(global));
    }

    /**
     * @param {Instance} instance
     * @param {Code[]} body
     */
    compileFunctionBody(instance, body) {
      const signature = instance.prototype.functionTypeNode;
      const site = entryOf(signature);
      if (!signature.range.source.isLibrary) body.push(counters.marker(site));
      straight = { node: signature, site };
      return within(site, () => omitting([], () => super.compileFunctionBody(instance, body)));
    }

    /**
     * @param {Statement[]} statements
     * @param {unknown[]} rest
     */
    compileStatements(statements, ...rest) {
      return super.compileStatements(filled(statements), ...rest);
    }

    /** @param {Statement} node */
    compileStatement(node) {
      const shared = straight && straight.node === surveyOf(node)?.predecessors.get(node) ? straight.site : undefined;
      const site = shared ?? [];
      site.push(...entryOf(node));
      const hazardsBefore = hazards;
      straight = undefined;
      const code = within(site, () => super.compileStatement(node));
      straight = hazards === hazardsBefore && site.length > 0 ? { node, site } : undefined;
      return shared ? code : counters.before(site, code);
    }

    /** @param {import("assemblyscript").SwitchStatement} node */
    compileSwitchStatement(node) {
      const cases = node.cases.map((it) => Object.create(it, { statements: { value: filled(it.statements) } }));
      return super.compileSwitchStatement(Object.create(node, { cases: { value: cases } }));
    }

    /** @param {import("assemblyscript").IfStatement} node */
    compileIfStatement(node) {
      const code = super.compileIfStatement(node);
      const missingElse = node.ifFalse ? undefined : armsOf(node)?.[1];
      if (missingElse && getExpressionId(code) === ExpressionId.If) counters.inArm(missingElse, code, false);
      // Nothing but the condition is left when it is false at compile time.
      if (missingElse && getExpressionId(code) === ExpressionId.Drop) here.push(...missingElse);
      return code;
    }

    /**
     * @param {Node} node
     * @param {unknown} type
     * @param {unknown} constraints
     */
    compileExpression(node, type, constraints) {
      const operand = operands.find((it) => it.node === node);
      if (operand) {
        operand.code = within(operand.site, () => super.compileExpression(node, type, constraints));
        return operand.code;
      }
      const site = initialiserOf(node);
      if (site.length === 0 || omitted.some((it) => it.initializer === node)) {
        return super.compileExpression(node, type, constraints);
      }
      const code = within(site, () => super.compileExpression(node, type, constraints));
      return counters.before(site, code);
    }

    /**
     * @param {import("assemblyscript").TernaryExpression} node
     * @param {unknown[]} rest
     */
    compileTernaryExpression(node, ...rest) {
      const arms = armsOf(node);
      if (!arms) return super.compileTernaryExpression(node, ...rest);
      /** @type {typeof operands} */
      const own = [node.ifThen, node.ifElse].map((operand, index) => ({ node: operand, site: arms[index] }));
      const code = withOperands(own, () => super.compileTernaryExpression(node, ...rest));
      const compiled = own.filter((operand) => operand.code);
      if (compiled.length === 1) here.push(...compiled[0].site);
      else if (getExpressionId(code) === ExpressionId.If) countArms(code, arms);
      return code;
    }

    /**
     * @param {import("assemblyscript").BinaryExpression} node
     * @param {unknown} type
     * @param {unknown} constraints
     */
    compileBinaryExpression(node, type, constraints) {
      const arms = armsOf(node);
      if (!arms) return super.compileBinaryExpression(node, type, constraints);
      const [evaluated, skipped] = node.operator === compiler.Token.Bar_Bar ? arms.toReversed() : arms;
      /** @type {(typeof operands)[number]} */
      const right = { node: node.right, site: evaluated };
      const code = withOperands([right], () => super.compileBinaryExpression(node, type, constraints));
      // When the left operand is constant, the code is one operand's alone.
      if (code === right.code) here.push(...evaluated);
      else if (!right.code || getExpressionId(code) === ExpressionId.Const) here.push(...skipped);
      else if (getExpressionId(code) === ExpressionId.If) countArms(code, arms);
      else here.push(...evaluated);
      return code;
    }

    /**
     * @param {Instance} instance
     * @param {Code[] | null} given
     * @param {unknown[]} rest
     */
    makeCallDirect(instance, given, ...rest) {
      hazards++;
      const count = (given?.length ?? 0) - Number(instance.is(CommonFlags.Instance));
      const parameters = instance.prototype.functionTypeNode.parameters.slice(count);
      if (parameters.length === 0) return super.makeCallDirect(instance, given, ...rest);
      const code = omitting(parameters, () => super.makeCallDirect(instance, given, ...rest));
      // Otherwise the inlined body or the stub that fills in arguments works the defaults out, and counts them.
      const isPlain =
        getExpressionId(code) === ExpressionId.Call && !compiler.getCallTarget(code)?.endsWith("@varargs");
      return counters.before(isPlain ? parameters.flatMap((it) => initialiserOf(it.initializer)) : [], code);
    }

    /** @param {Instance} instance */
    ensureVarargsStub(instance) {
      return omitting([], () => super.ensureVarargsStub(instance));
    }

    /**
     * @param {Instance} instance
     * @param {unknown[]} rest
     */
    makeCallInline(instance, ...rest) {
      hazards++;
      const first = counters.markers.length;
      const code = omitting([], () => super.makeCallInline(instance, ...rest));
      // asc may put a constant in the place of such a call. Arguments are stored in locals, which rules that out.
      const { parameterTypes, returnType } = instance.signature;
      const mayVanish = counters.markers.length > first && parameterTypes.length === 0 && returnType.size > 0;
      if (mayVanish && this.module.runExpression(code, compiler.ExpressionRunnerFlags.PreserveSideeffects)) {
        for (const { site } of counters.markers.slice(first)) here.push(...site.splice(0));
      }
      return code;
    }

    /**
     * @param {Code} code
     * @param {import("assemblyscript").Type} from
     * @param {unknown[]} rest
     */
    convertExpression(code, from, ...rest) {
      if (from.isFloatValue || from.isReference) hazards++;
      return super.convertExpression(code, from, ...rest);
    }
  };
}
