// The class reflection transform: gives each class the methods through which the guest core compares and copies it.
// asc compiles them only for classes that reach a matcher.

/**
 * @typedef {import("./compilation.mjs").Compiler} Compiler
 * @typedef {import("assemblyscript").Source} Source
 * @typedef {import("assemblyscript").ClassDeclaration} ClassDeclaration
 * @typedef {{ name: string, role: "field" | "getter", typed: string }} Member `typed` is a type argument, if one is needed.
 */

/** Library files whose classes the core knows by kind, or never meets. */
const EXEMPT =
  /^~lib\/((assay|rt|util|shared|bindings)\/|(array|arraybuffer|builtins|dataview|function|map|number|object|reference|set|staticarray|string|symbol|typedarray|vector)$)/;

/** Generated code poses as part of the core: it may be unsafe, and it stays out of stacks. */
const GENERATED_PATH = "~lib/assay/core/walk.ts";

/** as-pect's own generated method, for the rare file that calls it. */
const AS_PECT_EQUALS = `__aspectStrictEquals(other: Object, stack: usize[], cache: usize[], ignore: StaticArray<i64>): bool {
  return Reflect.equals(this, changetype<this>(other)) == Reflect.SUCCESSFUL_MATCH;
}`;

/** The methods with which a class written for as-harness replaces its comparison and its rendering. */
const OWN_EQUALS = "__asHarnessStrictEquals";
const OWN_LISTING = "__asHarnessAddReflectedValueKeyValuePairs";

/** Under as-pect's rules a class's `==` has the last word. asc leaves out what follows a certain `return`. */
const BY_OPERATOR = `if (isDefined(this.__assayHasEqOperator) && (!isDefined(__assayMembers) || !__walk.rules)) {
  return <bool>(this == changetype<this>(__other));
}`;

/** A subclass of a standard collection gets here through an interface, and inherits no method for its elements. */
const AS_COLLECTION = `if (isArrayLike<this>() || this instanceof Set || this instanceof Map) {
  if (!__assayCompareContents(this, changetype<this>(__other), __walk)) return false;
}`;

/** An unmanaged class without members is only an address, and these two differ. */
const OPAQUE_HANDLE = "if (__walk.rules) return false;";

/**
 * The generated text of each tree that has had its methods, since trees are reused between builds.
 * @type {WeakMap<Source, Source[]>}
 */
const generated = new WeakMap();

/** @param {Compiler} compiler */
export function reflection(compiler) {
  return class {
    /** @param {import("assemblyscript").Parser} parser */
    afterParse(parser) {
      // asc puts `program` on the prototype. Waiting until it starts lets the project's transforms go first.
      const { program } = /** @type {{ program: import("assemblyscript").Program }} */ (/** @type {unknown} */ (this));
      const initialize = program.initialize;
      program.initialize = () => {
        program.initialize = initialize;
        for (const source of parser.sources) extendSource(compiler, parser, source);
        program.initialize();
      };
    }
  };
}

/**
 * @param {Compiler} compiler
 * @param {import("assemblyscript").Parser} parser
 * @param {Source} source
 */
function extendSource(compiler, parser, source) {
  if (EXEMPT.test(source.internalPath)) return;
  const texts =
    generated.get(source) ??
    classesIn(compiler, source.statements).map((declaration) => {
      const methods = methodsFor(compiler, declaration);
      const text = new compiler.Source(compiler.SourceKind.Library, GENERATED_PATH, methods.join("\n"));
      const tokenizer = new compiler.Tokenizer(text, parser.diagnostics);
      const parsed = methods.map(() => parser.parseClassMember(tokenizer, declaration));
      declaration.members.push(.../** @type {import("assemblyscript").DeclarationStatement[]} */ (parsed));
      return text;
    });
  generated.set(source, texts);
  for (const text of texts) text.debugInfoIndex = -1;
}

/**
 * @param {Compiler} compiler
 * @param {import("assemblyscript").Node[]} statements
 * @returns {ClassDeclaration[]}
 */
function classesIn(compiler, statements) {
  return statements.flatMap((statement) => {
    if (statement instanceof compiler.NamespaceDeclaration) return classesIn(compiler, statement.members);
    if (statement instanceof compiler.ExportDefaultStatement) return classesIn(compiler, [statement.declaration]);
    return statement instanceof compiler.ClassDeclaration && !statement.is(compiler.CommonFlags.Ambient)
      ? [statement]
      : [];
  });
}

/**
 * @param {Compiler} compiler
 * @param {ClassDeclaration} declaration
 */
function methodsFor(compiler, declaration) {
  const equals = "__assayEquals";
  const reflect = "__assayReflect";
  // An unmanaged object has no class id to dispatch on, so its subclass must not override.
  const renamed = declaration.extendsType && hasDecorator(declaration, compiler.DecoratorKind.Unmanaged);
  const [ownEquals, ownReflect] = renamed ? ["__assayEqualsAsSubclass", "__assayReflectAsSubclass"] : [equals, reflect];
  const equalsHead = `${ownEquals}(__other: usize, __walk: __AssayWalk): bool`;
  const reflectHead = `${ownReflect}(__id: i32, __walk: __AssayWalk): void`;
  if (declaration instanceof compiler.InterfaceDeclaration) {
    return declaration.extendsType ? [] : [`${equalsHead};`, `${reflectHead};`];
  }

  const members = membersOf(compiler, declaration);
  let comparisons = members.map(
    ({ name, typed }) =>
      `if (!__assayCompare${typed}(this.${name}, changetype<this>(__other).${name}, __walk)) return false;`,
  );
  let reflections = members.map(
    ({ name, role, typed }) => `__assayReflectMember${typed}(__id, "${role}", "${name}", this.${name}, __walk);`,
  );
  if (declaration.extendsType) {
    const inherited = callInherited([ownEquals, equals], (call) => `if (!${call}(__other, __walk)) return false;`);
    comparisons.unshift(`${inherited} else ${AS_COLLECTION}`);
    reflections.unshift(callInherited([ownReflect, reflect], (call) => `${call}(__id, __walk);`));
  } else if (members.length === 0 && hasDecorator(declaration, compiler.DecoratorKind.Unmanaged)) {
    comparisons = [OPAQUE_HANDLE];
  }
  const declares = (/** @type {string} */ method) => declaration.members.some(({ name }) => name.text === method);
  if (declares(OWN_EQUALS)) comparisons = [`if (!this.${OWN_EQUALS}(__other)) return false;`];
  if (declares(OWN_LISTING)) reflections = ["__assayReflectListed(this, __id, __walk);"];
  if (declaration.extendsType || declaration.implementsTypes)
    reflections.push("__assayNameClass(__id, __assayNameOf<this>());");
  return [
    `${equalsHead} { ${BY_OPERATOR} ${comparisons.join("\n")} return true; }`,
    `${reflectHead} { ${reflections.join("\n")} }`,
    ...(overloadsEquality(compiler, declaration) ? ["__assayHasEqOperator(): void {}"] : []),
    ...(declaration.range.source.text.includes("__aspectStrictEquals") ? [AS_PECT_EQUALS] : []),
  ];
}

/**
 * A statement that calls the first of these methods that the base class has.
 * @param {string[]} names
 * @param {(callee: string) => string} statement
 */
function callInherited(names, statement) {
  return [...new Set(names)]
    .map((name) => `if (isDefined(super.${name})) { ${statement(`super.${name}`)} }`)
    .join(" else ");
}

/**
 * Instance fields and getters in the order of declaration.
 * @param {Compiler} compiler
 * @param {ClassDeclaration} declaration
 * @returns {Member[]}
 */
function membersOf({ ASTBuilder, CommonFlags, FieldDeclaration }, declaration) {
  return declaration.members
    .filter((member) => member.is(CommonFlags.Instance) && !member.is(CommonFlags.Abstract))
    .filter((member) => member instanceof FieldDeclaration || member.is(CommonFlags.Get))
    .map((member) => {
      const isField = member instanceof FieldDeclaration;
      const type = isField
        ? member.type
        : /** @type {import("assemblyscript").MethodDeclaration} */ (member).signature.returnType;
      // asc cannot infer a function type that may be null.
      const typed = type?.isNullable ? `<${ASTBuilder.build(type)} >` : "";
      return { name: member.name.text, role: isField ? "field" : "getter", typed };
    });
}

/**
 * @param {Compiler} compiler
 * @param {ClassDeclaration} declaration
 */
function overloadsEquality({ DecoratorKind, StringLiteralExpression }, declaration) {
  return declaration.members
    .flatMap((member) => member.decorators ?? [])
    .filter(({ decoratorKind }) => [DecoratorKind.Operator, DecoratorKind.OperatorBinary].includes(decoratorKind))
    .some(({ args }) => args?.[0] instanceof StringLiteralExpression && args[0].value === "==");
}

/**
 * @param {ClassDeclaration} declaration
 * @param {number} kind
 */
function hasDecorator(declaration, kind) {
  return declaration.decorators?.some((decorator) => decorator.decoratorKind === kind);
}
