// What as-harness's libraries mean by strict, deep, nullish and the like.

import { classOf, compare, equal } from "../../core/equal";
import { Rules, Walk } from "../../core/walk";

export { truthy } from "../../core/equal";

/** Tells the core that this build needs `Rules.Members`. */
@global @inline const __assayMembers = true;

export function nullish<T>(value: T): bool {
  if (isReference<T>()) return !changetype<usize>(value);
  else return false;
}

/** NaN equals NaN, and an object only itself, whatever its `==` says. */
export function strictlyEqual<T>(actual: T, expected: T): bool {
  if (isReference<T>() && !isString<T>()) return changetype<usize>(actual) == changetype<usize>(expected);
  else return equal<T>(actual, expected);
}

export function deeplyEqual<T>(actual: T, expected: T): bool {
  if (!isReference<T>() || isString<T>() || isFunction<T>()) {
    return equal<T>(actual, expected);
  } else {
    const walk = new Walk();
    walk.rules = Rules.Members;
    return compare<T>(actual, expected, walk) && walk.settle(walk.root);
  }
}

/** Whether two numbers or bools of any types have exactly the same value. */
export function sameNumber<A, E>(actual: A, expected: E): bool {
  if (!equal<f64>(<f64>actual, <f64>expected)) return false;
  // An f64 has too few digits to tell large integers apart.
  if (isInteger<A>() && sizeof<A>() == 8)
    return actual == <A>expected && (!isFloat<E>() || isInRange<A>(<f64>expected));
  else if (isInteger<E>() && sizeof<E>() == 8) return sameNumber<E, A>(expected, actual);
  else return true;
}

/** Converting a float that is just too large for a 64-bit integer gives the largest one. */
function isInRange<T>(value: f64): bool {
  return value < (isSigned<T>() ? 9223372036854775808.0 : 18446744073709551616.0);
}

export function typeName<T>(): string {
  return isString<T>() ? "string" : isReference<T>() ? "object" : isBoolean<T>() ? "boolean" : "number";
}

/** A subclass does not count. */
export function hasClass<T>(value: T, id: u32): bool {
  if (isManaged<T>()) return changetype<usize>(value) != 0 && classOf(changetype<usize>(value)) == id;
  else return false;
}

/** -1 for null, and for what has neither a length nor a size. */
export function lengthOf<T>(value: T): i32 {
  if (isReference<T>() && !isFunction<T>()) {
    if (!changetype<usize>(value)) return -1;
    const object = changetype<nonnull<T>>(value);
    if (isString<T>() || isArrayLike<T>()) return <i32>object.length;
    else if (isDefined(object.size) && (object instanceof Set || object instanceof Map)) return object.size;
  }
  return -1;
}

/** Whether `item` is a substring, an element of a list or set, or a key of a map. */
export function holds<T, E>(collection: T, item: E, deeply: bool): bool {
  if (isReference<T>() && !isFunction<T>()) {
    if (!changetype<usize>(collection)) return false;
    const object = changetype<nonnull<T>>(collection);
    if (isString<T>()) {
      if (isString<E>()) return !nullish<E>(item) && object.includes(changetype<string>(item));
    } else if (isArrayLike<T>()) {
      for (let index = 0; index < <i32>object.length; index++) {
        if (isItem(unchecked(object[index]), item, deeply)) return true;
      }
    } else if (isDefined(object.keys) && object instanceof Map) {
      return holds(object.keys(), item, deeply);
    } else if (isDefined(object.values) && object instanceof Set) {
      return holds(object.values(), item, deeply);
    }
  }
  return false;
}

function isItem<T, E>(element: T, item: E, deeply: bool): bool {
  if (isReference<T>() && !isReference<E>()) {
    // The literal `null` is a usize.
    if (isInteger<E>() && !isSigned<E>() && sizeof<E>() == sizeof<usize>()) return nullish<T>(element) && !item;
    else return ERROR("A collection of references cannot contain a number.");
  } else if (isReference<T>()) {
    if (nullish<T>(element) || !changetype<usize>(item)) return changetype<usize>(element) == changetype<usize>(item);
    const left = changetype<nonnull<T>>(element);
    if (isManaged<T>() && !hasClass<E>(item, classOf(changetype<usize>(element)))) return false;
    // The cast refuses a type that could never be an element, such as `i32[]` for `u8[]`.
    const right = <nonnull<T>>changetype<nonnull<E>>(item);
    return deeply ? deeplyEqual(left, right) : strictlyEqual(left, right);
  } else if (isFloat<T>() && isFloat<E>()) {
    // A literal such as 0.1 is an f64, and no f32 equals it exactly.
    return equal<T>(element, <T>item);
  } else {
    return sameNumber<T, E>(element, item);
  }
}
