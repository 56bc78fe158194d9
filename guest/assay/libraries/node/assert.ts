// `node:assert`.

import { plainChecks as checks } from "../shared/checks";
import * as strict from "./strict";

export { strict };
export {
  deepStrictEqual,
  doesNotThrow,
  fail,
  ifError,
  notDeepStrictEqual,
  notStrictEqual,
  ok,
  ok as default,
  strictEqual,
  throws,
} from "./strict";

export function equal<A, E>(actual: A, expected: E, message: string | null = null): void {
  checks.loose<A, E>("equal", true, actual, expected, message);
}

export function notEqual<A, E>(actual: A, expected: E, message: string | null = null): void {
  checks.loose<A, E>("notEqual", false, actual, expected, message);
}
