// A subclass of asc's compiler that notes where each probe is reached. It works on the code that asc makes, never on
// the syntax, so the same trees serve builds with and without coverage.

/**
 * @typedef {import("assemblyscript").Node} Node
 * @typedef {import("assemblyscript").Statement} Statement
 * @typedef {import("assemblyscript").Function} Instance
 * @typedef {import("./counters.mjs").Code} Code
 * @typedef {import("./tracker.mjs").Operand} Operand
 * @typedef {{ tracker: import("./tracker.mjs").Tracker, counters: import("./counters.mjs").Counters }} Fields
 */

/** @param {import("../compilation.mjs").Compiler} compiler */
export function countingCompiler(compiler) {
  const { CommonFlags, ExpressionId, getExpressionId } = compiler;
  // Most of the methods below are private in asc's declarations.
  const Compiler = /** @type {new () => Fields & Record<string, any>} */ (/** @type {unknown} */ (compiler.Compiler));

  return class extends Compiler {
    /** @param {import("assemblyscript").Global} global */
    compileGlobal(global) {
      if (global.is(CommonFlags.Compiled)) return super.compileGlobal(global);
      const site = this.tracker.site("entries", global.declaration);
      return this.countFirst(site, this.currentBody, () => super.compileGlobal(global));
    }

    /**
     * @param {Instance} instance
     * @param {Code[]} body
     */
    compileFunctionBody(instance, body) {
      const { tracker } = this;
      const node = instance.prototype.functionTypeNode;
      const site = tracker.site("entries", node);
      tracker.previous = { node, site };
      const compile = () => tracker.with("omitted", [], () => super.compileFunctionBody(instance, body));
      return this.countFirst(site, body, compile);
    }

    /**
     * Counts `site` ahead of what `compile` adds to `body`.
     * @param {import("./counters.mjs").Site} site
     * @param {Code[]} body
     * @param {() => boolean} compile
     */
    countFirst(site, body, compile) {
      const start = body.length;
      const worked = this.tracker.with("here", site, compile);
      if (site.length > 0) body.splice(start, 0, this.counters.marker(site));
      return worked;
    }

    /**
     * @param {Statement[]} statements
     * @param {Code[]} [body]
     */
    compileStatements(statements, body) {
      return super.compileStatements(this.tracker.filled(statements), body);
    }

    /** @param {Statement} node */
    compileStatement(node) {
      const { tracker } = this;
      const { hazards } = tracker;
      const shared = tracker.sharedSite(node);
      const site = shared ?? [];
      site.push(...tracker.site("entries", node));
      tracker.previous = undefined;
      const code = tracker.with("here", site, () => super.compileStatement(node));
      tracker.previous = tracker.hazards === hazards && site.length > 0 ? { node, site } : undefined;
      return shared ? code : this.counters.before(site, code);
    }

    /** @param {import("assemblyscript").SwitchStatement} node */
    compileSwitchStatement({ condition, cases, range }) {
      const filled = cases.map((it) => new compiler.SwitchCase(it.label, this.tracker.filled(it.statements), it.range));
      return super.compileSwitchStatement(new compiler.SwitchStatement(condition, filled, range));
    }

    /** @param {import("assemblyscript").IfStatement} node */
    compileIfStatement(node) {
      const code = super.compileIfStatement(node);
      const missingElse = node.ifFalse ? undefined : this.tracker.arms(node)?.[1];
      if (!missingElse) return code;
      if (getExpressionId(code) === ExpressionId.If) this.counters.inArm(missingElse, code, false);
      // Nothing but the condition is left when it is false at compile time.
      if (getExpressionId(code) === ExpressionId.Drop) this.tracker.here.push(...missingElse);
      return code;
    }

    /**
     * @param {Node} node
     * @param {unknown} type
     * @param {unknown} constraints
     */
    compileExpression(node, type, constraints) {
      const { tracker } = this;
      const operand = tracker.operands.find((it) => it.node === node);
      const site = operand?.site ?? tracker.site("initialisers", node);
      if (site.length === 0 || tracker.omitted.some((it) => it.initializer === node)) {
        return super.compileExpression(node, type, constraints);
      }
      const code = tracker.with("here", site, () => super.compileExpression(node, type, constraints));
      if (!operand) return this.counters.before(site, code);
      // Narrowing reads an operand's code, so that stays bare for now.
      operand.code = code;
      return code;
    }

    /**
     * @param {import("assemblyscript").TernaryExpression} node
     * @param {unknown} type
     * @param {unknown} constraints
     */
    compileTernaryExpression(node, type, constraints) {
      const { tracker } = this;
      const arms = tracker.arms(node);
      if (!arms) return super.compileTernaryExpression(node, type, constraints);
      /** @type {Operand[]} */
      const operands = [node.ifThen, node.ifElse].map((operand, index) => ({ node: operand, site: arms[index] }));
      const code = tracker.with("operands", operands, () => super.compileTernaryExpression(node, type, constraints));
      const compiled = operands.filter((operand) => operand.code);
      if (compiled.length === 1) tracker.here.push(...compiled[0].site);
      else if (getExpressionId(code) === ExpressionId.If) this.counters.inArms(arms, code);
      return code;
    }

    /**
     * @param {import("assemblyscript").BinaryExpression} node
     * @param {unknown} type
     * @param {unknown} constraints
     */
    compileBinaryExpression(node, type, constraints) {
      const { tracker } = this;
      const arms = tracker.arms(node);
      if (!arms) return super.compileBinaryExpression(node, type, constraints);
      const [evaluated, skipped] = node.operator === compiler.Token.Bar_Bar ? arms.toReversed() : arms;
      /** @type {Operand} */
      const right = { node: node.right, site: evaluated };
      const code = tracker.with("operands", [right], () => super.compileBinaryExpression(node, type, constraints));
      // When the left operand is constant, the code is one operand's alone.
      if (code === right.code) tracker.here.push(...evaluated);
      else if (!right.code || getExpressionId(code) === ExpressionId.Const) tracker.here.push(...skipped);
      else if (getExpressionId(code) === ExpressionId.If) this.countLogicalFork(arms, code);
      else tracker.here.push(...evaluated);
      return code;
    }

    /**
     * Before 0.28, asc makes an `if` of `1 && 2` too, and only later a constant of that.
     * @param {import("./counters.mjs").Site[]} arms
     * @param {Code} fork
     */
    countLogicalFork(arms, fork) {
      const condition = this.evaluateCondition(compiler.getIfCondition(fork));
      if (condition === compiler.ConditionKind.Unknown) this.counters.inArms(arms, fork);
      else this.tracker.here.push(...arms[condition === compiler.ConditionKind.True ? 0 : 1]);
    }

    /**
     * @param {Instance} instance
     * @param {Code[] | null} given
     * @param {unknown[]} rest
     */
    makeCallDirect(instance, given, ...rest) {
      const { tracker } = this;
      tracker.hazards++;
      const count = (given?.length ?? 0) - Number(instance.is(CommonFlags.Instance));
      const omitted = instance.prototype.functionTypeNode.parameters.slice(count);
      const site = omitted.flatMap((it) => tracker.site("initialisers", it.initializer));
      if (site.length === 0) return super.makeCallDirect(instance, given, ...rest);
      const code = tracker.with("omitted", omitted, () => super.makeCallDirect(instance, given, ...rest));
      // Otherwise the inlined body or the stub that fills in arguments works the defaults out, and counts them.
      const callee = getExpressionId(code) === ExpressionId.Call && compiler.getCallTarget(code);
      return callee && !callee.endsWith("@varargs") ? this.counters.before(site, code) : code;
    }

    /** @param {Instance} instance */
    ensureVarargsStub(instance) {
      return this.tracker.with("omitted", [], () => super.ensureVarargsStub(instance));
    }

    /**
     * @param {Instance} instance
     * @param {unknown[]} rest
     */
    makeCallInline(instance, ...rest) {
      const { tracker } = this;
      const { markers } = this.counters;
      const first = markers.length;
      tracker.hazards++;
      const code = tracker.with("omitted", [], () => super.makeCallInline(instance, ...rest));
      // asc may put a constant in the place of such a call. Arguments are stored in locals, which rules that out.
      const { parameterTypes, returnType } = instance.signature;
      const mayVanish = markers.length > first && parameterTypes.length === 0 && returnType.size > 0;
      if (mayVanish && this.module.runExpression(code, compiler.ExpressionRunnerFlags.PreserveSideeffects)) {
        for (const { site } of markers.slice(first)) tracker.here.push(...site.splice(0));
      }
      return code;
    }

    /**
     * @param {Code} code
     * @param {import("assemblyscript").Type} from
     * @param {unknown[]} rest
     */
    convertExpression(code, from, ...rest) {
      if (from.isFloatValue || from.isReference) this.tracker.hazards++;
      return super.convertExpression(code, from, ...rest);
    }
  };
}
