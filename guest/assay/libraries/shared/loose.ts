// Loose equality: JavaScript's `==`, as far as it has a meaning here.

import { nullish, sameNumber } from "./rules";

/** The largest integer from which an f64 can still count up. */
@inline const EXACT_LIMIT: f64 = 9007199254740991;

export function looselyEqual<A, E>(actual: A, expected: E): bool {
  if (!isReference<A>() && !isReference<E>()) return sameNumber<A, E>(actual, expected);
  else if (!isReference<A>()) return looselyEqual<E, A>(expected, actual);
  else if (isString<A>() && isString<E>()) return changetype<string>(actual) == changetype<string>(expected);
  else if (isReference<E>()) return changetype<usize>(actual) == changetype<usize>(expected);
  else if (isString<A>()) return !nullish<A>(actual) && spells<E>(changetype<string>(actual).trim(), expected);
  else return false;
}

function spells<T>(text: string, value: T): bool {
  const read = toNumber(text);
  if (read != <f64>value) return false;
  if (isInteger<T>() && sizeof<T>() == 8) {
    if (abs<f64>(read) > EXACT_LIMIT && !text.includes(".") && (isHex(text) || !text.toLowerCase().includes("e"))) {
      return <i64>value == I64.parseInt(text);
    }
  }
  return true;
}

/** NaN unless all of the text is a number. */
function toNumber(text: string): f64 {
  if (!text.length) return 0;
  const start = skipSign(text, 0);
  if (isHex(text)) return skip(text, start + 2, "0123456789abcdefABCDEF") == text.length ? parseInt(text, 16) : NaN;
  if (text.slice(start) == "Infinity") return text.startsWith("-") ? -Infinity : Infinity;
  let end = skip(text, start, DIGITS);
  let digits = end - start;
  if (text.charAt(end) == ".") {
    end = skip(text, end + 1, DIGITS);
    digits = end - start - 1;
  }
  if (text.charAt(end) == "e" || text.charAt(end) == "E") {
    const exponent = skipSign(text, end + 1);
    end = skip(text, exponent, DIGITS);
    if (end == exponent) return NaN;
  }
  return digits && end == text.length ? parseFloat(text) : NaN;
}

@inline const DIGITS = "0123456789";

function isHex(text: string): bool {
  const start = skipSign(text, 0);
  return text.length > start + 2 && (text.startsWith("0x", start) || text.startsWith("0X", start));
}

function skipSign(text: string, index: i32): i32 {
  return min(skip(text, index, "+-"), index + 1);
}

/** The first index from `index` on whose character is not among `characters`. */
function skip(text: string, index: i32, characters: string): i32 {
  while (index < text.length && characters.includes(text.charAt(index))) index++;
  return index;
}
