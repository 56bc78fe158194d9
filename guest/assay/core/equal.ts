// Equality. Every `if` on a type is decided by the compiler, which leaves the other branches out.
// Those conditions must be spelled out in builtins: a function call would not be constant.

import { Visit, Walk } from "./walk";

/** `==`, except that an operator overload never sees null. */
export function same<T>(left: T, right: T): bool {
  if (isNullable<T>() && !isFunction<T>()) {
    if (!changetype<usize>(left) || !changetype<usize>(right)) {
      return changetype<usize>(left) == changetype<usize>(right);
    }
    return changetype<nonnull<T>>(left) == changetype<nonnull<T>>(right);
  } else {
    return left == right;
  }
}

export function truthy<T>(value: T): bool {
  if (isString<T>()) return changetype<usize>(value) != 0 && changetype<string>(value).length != 0;
  else if (isReference<T>()) return changetype<usize>(value) != 0;
  else return !!value;
}

/** Structural equality. */
export function equal<T>(left: T, right: T): bool {
  if (isFloat<T>()) {
    return left == right || (left != left && right != right);
  } else if (!isReference<T>() || isString<T>() || isFunction<T>()) {
    return left == right;
  } else {
    const walk = new Walk();
    return compare<T>(left, right, walk) && walk.settle(walk.root);
  }
}

/** Whether two values may be equal. Objects are assumed to be until the walk has settled. */
export function compare<T>(left: T, right: T, walk: Walk): bool {
  if (!isReference<T>() || isString<T>() || isFunction<T>()) {
    return equal<T>(left, right);
  } else {
    const leftAddress = changetype<usize>(left);
    const rightAddress = changetype<usize>(right);
    if (leftAddress == rightAddress) return true;
    if (!leftAddress || !rightAddress) return false;
    if (changetype<nonnull<T>>(left) == changetype<nonnull<T>>(right)) return true;
    const visit = walk.find(leftAddress, rightAddress, isManaged<T>());
    if (!visit.mark) {
      walk.queue(visit, 1, (visit: Visit, walk: Walk): bool => {
        return compareContents(changetype<nonnull<T>>(visit.left), changetype<nonnull<T>>(visit.right), walk);
      });
    }
    return true;
  }
}

function compareContents<T>(left: T, right: T, walk: Walk): bool {
  if (left instanceof ArrayBuffer) {
    const length = left.byteLength;
    return length == right.byteLength && !memory.compare(changetype<usize>(left), changetype<usize>(right), length);
  } else if (left instanceof Set) {
    return left.size == right.size && compareSets(left.values(), right, walk);
  } else if (left instanceof Map) {
    return left.size == right.size && compareMaps(left.keys(), left, right, walk);
  } else if (isArrayLike<T>()) {
    const length = <i32>left.length;
    if (length != <i32>right.length) return false;
    for (let index = 0; index < length; index++) {
      if (!compare(unchecked(left[index]), unchecked(right[index]), walk)) return false;
    }
    return true;
  } else if (isDefined(left.__assayEqualsAsSubclass)) {
    return left.__assayEqualsAsSubclass(changetype<usize>(right), walk);
  } else if (isDefined(left.__assayEquals)) {
    if (isManaged<T>() && classOf(changetype<usize>(left)) != classOf(changetype<usize>(right))) return false;
    return left.__assayEquals(changetype<usize>(right), walk);
  } else {
    return false;
  }
}

/** The run-time class id in a managed object's header. */
export function classOf(address: usize): u32 {
  return load<u32>(address - 8);
}

function compareSets<K, S>(members: K[], other: S, walk: Walk): bool {
  if (isInteger<K>() || isString<K>()) {
    for (let index = 0; index < members.length; index++) if (!other.has(members[index])) return false;
    return true;
  } else {
    return pairOff(members, members, other.values(), other.values(), walk);
  }
}

function compareMaps<K, M>(keys: K[], left: M, right: M, walk: Walk): bool {
  if (isInteger<K>() || isString<K>()) {
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      if (!right.has(key) || !compare(left.get(key), right.get(key), walk)) return false;
    }
    return true;
  } else {
    return pairOff(keys, left.values(), right.keys(), right.values(), walk);
  }
}

/** Finds a distinct equal entry on the right for each one on the left. Entries in the same order cost no search. */
function pairOff<K, V>(keys: K[], values: V[], otherKeys: K[], otherValues: V[], walk: Walk): bool {
  for (let index = 0; index < keys.length; index++) {
    let other = index;
    for (; other < keys.length; other++) {
      const start = walk.last;
      const promising =
        compare<K>(keys[index], otherKeys[other], walk) && compare<V>(values[index], otherValues[other], walk);
      if (walk.attempt(start, promising)) break;
    }
    if (other == keys.length) return false;
    otherKeys[other] = otherKeys[index];
    otherValues[other] = otherValues[index];
  }
  return true;
}
