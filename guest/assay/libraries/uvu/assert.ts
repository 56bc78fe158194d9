import { Callback, tryCall } from "../../core/imports";
import { reflect } from "../../core/reflect";
import { Checks } from "../shared/checks";
import { partlyEqual } from "../shared/partial";
import { hasClass } from "../shared/rules";

@external("assay", "recordSnapshot")
declare function recordSnapshot(value: i32, label: string | null): void;

@external("assay", "readFixture")
declare function readFixture(path: string, stringClass: u32): string;

/** Raises what the latest `tryCall` caught again, if it is a failed assertion. */
@external("assay", "raiseAssertion")
declare function raiseAssertion(): void;

@lazy const checks = new Checks("", false);

export class Assertion extends Error {
  code: string = "ERR_ASSERTION";

  constructor(
    message: string | null = null,
    public operator: string = "",
    public actual: string | null = null,
    public expects: string | null = null,
    public details: string | null = null,
    public generated: bool = false,
  ) {
    super(message ? message : "");
    this.name = "Assertion";
  }
}

/** A failed assertion of this library is not the kind of throw that is asked about. */
function threw(callback: Callback): bool {
  checks.hasFailed = false;
  if (tryCall(callback)) return false;
  if (checks.hasFailed) raiseAssertion();
  return true;
}

export function ok<T>(value: T, message: string | null = null): void {
  checks.truthy<T>("ok", true, value, message || "Expected value to be truthy");
}

export function is<T>(actual: T, expected: T, message: string | null = null): void {
  checks.strict<T>("is", true, actual, expected, message || "Expected values to be strictly equal");
}

export namespace is {
  export function not<T>(actual: T, expected: T, message: string | null = null): void {
    checks.strict<T>("is.not", false, actual, expected, message || "Expected values not to be strictly equal");
  }
}

export function equal<T>(actual: T, expected: T, message: string | null = null): void {
  checks.deep<T>("equal", true, actual, expected, message || "Expected values to be deeply equal");
}

export function match<A, E>(actual: A, expected: E, message: string | null = null): void {
  const holds = partlyEqual<A, E>(actual, expected);
  checks.related<A, E>("match", true, holds, actual, "matching", expected, message || "uvu assert match mismatch");
}

export function type<T>(value: T, name: string, message: string | null = null): void {
  checks.typed<T>("type", true, value, name, message || "uvu assert type mismatch");
}

export function instance<T>(value: T, id: u32, message: string | null = null): void {
  const holds = hasClass<T>(value, id);
  checks.related<T, u32>("instance", true, holds, value, "of class id", id, message || "uvu assert instance mismatch");
}

export function throws(callback: Callback, message: string | null = null): void {
  checks.threw("throws", true, threw(callback), message || "Expected function to throw");
}

export function not<T>(actual: T, expected: T, message: string | null = null): void {
  checks.strict<T>("not", false, actual, expected, message || "Expected values not to be strictly equal");
}

export namespace not {
  export function equal<T>(actual: T, expected: T, message: string | null = null): void {
    checks.deep<T>("not.equal", false, actual, expected, message || "Expected values not to be deeply equal");
  }

  export function match<A, E>(actual: A, expected: E, message: string | null = null): void {
    const holds = partlyEqual<A, E>(actual, expected);
    checks.related<A, E>(
      "not.match",
      false,
      holds,
      actual,
      "matching",
      expected,
      message || "uvu assert not.match mismatch",
    );
  }

  export function type<T>(value: T, name: string, message: string | null = null): void {
    checks.typed<T>("not.type", false, value, name, message || "uvu assert not.type mismatch");
  }

  export function instance<T>(value: T, id: u32, message: string | null = null): void {
    const holds = hasClass<T>(value, id);
    checks.related<T, u32>(
      "not.instance",
      false,
      holds,
      value,
      "of class id",
      id,
      message || "uvu assert not.instance mismatch",
    );
  }

  export function throws(callback: Callback, message: string | null = null): void {
    checks.threw("not.throws", false, threw(callback), message || "Expected function not to throw");
  }
}

export function unreachable(message: string | null = null): void {
  checks.fail("unreachable", message || "unreachable");
}

/** Compares the value with its stored text once the file has run. */
export function snapshot<T>(value: T, label: string | null = null): void {
  recordSnapshot(reflect<T>(value, false), label);
}

/** The text of a file under `__fixtures__`, in the folder that mirrors the calling file's. */
export function fixture(path: string): string {
  return readFixture(path, idof<string>());
}
