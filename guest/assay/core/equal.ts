// Equality. Every `if` on a type is decided by the compiler, which leaves the other branches out.
// Those conditions must be spelled out in builtins: a function call would not be constant.
// The globals `__assayMembers` and `__assayPartial` exist only in a build that imports a library with those rules.

import { Rules, Visit, Walk } from "./walk";

/** `==`, except that an operator overload never sees null. */
export function same<T>(left: T, right: T): bool {
  if (isNullable<T>() && !isFunction<T>()) {
    if (!changetype<usize>(left) || !changetype<usize>(right)) {
      return changetype<usize>(left) == changetype<usize>(right);
    }
    return <bool>(changetype<nonnull<T>>(left) == changetype<nonnull<T>>(right));
  } else {
    return <bool>(left == right);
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
  if (isDefined(__assayPartial)) {
    if (walk.rules == Rules.Partial) return __assayPartial<T, T>(left, right, walk);
  }
  if (!isReference<T>() || isString<T>() || isFunction<T>()) {
    return equal<T>(left, right);
  } else {
    const leftAddress = changetype<usize>(left);
    const rightAddress = changetype<usize>(right);
    if (leftAddress == rightAddress) return true;
    if (!leftAddress || !rightAddress) return false;
    if (!isDefined(__assayMembers) || walk.rules == Rules.Overloads) {
      if (changetype<nonnull<T>>(left) == changetype<nonnull<T>>(right)) return true;
    }
    const visit = walk.find(leftAddress, rightAddress, isManaged<T>());
    if (!visit.mark) {
      walk.queue(visit, 1, (visit: Visit, walk: Walk): bool => {
        const left = changetype<nonnull<T>>(visit.left);
        if (isDefined(__assayMembers) && (left instanceof Set || left instanceof Map)) {
          // Under as-harness's rules, a subclass of these is a class like any other.
          if (walk.rules != Rules.Overloads) {
            if (!sameClass(visit.left, visit.right)) return false;
            if (isDefined(left.__assayEquals)) return left.__assayEquals(visit.right, walk);
          }
        }
        return compareContents(left, changetype<nonnull<T>>(visit.right), walk);
      });
    }
    return true;
  }
}

/** Looks inside two objects that are neither null nor the same one. */
export function compareContents<T>(left: T, right: T, walk: Walk): bool {
  if (isManaged<T>() && idof<T>() == idof<Object>()) {
    // Nothing is known of what an `Object` holds, so only a copy of it is surely equal.
    if (!sameClass(changetype<usize>(left), changetype<usize>(right))) return false;
    return sameBlocks(changetype<usize>(left), changetype<usize>(right));
  } else if (isManaged<T>() && idof<T>() == idof<ArrayBuffer>()) {
    // Its class is not asked for, since a buffer is often a string or a static array under `changetype`.
    return sameBlocks(changetype<usize>(left), changetype<usize>(right));
  } else if (left instanceof DataView) {
    return sameViews(left, right);
  } else if (left instanceof Set) {
    return left.size == right.size && compareSets(left.values(), right, walk);
  } else if (left instanceof Map) {
    return left.size == right.size && compareMaps(left.keys(), left, right, walk);
  } else if (isArrayLike<T>() && !isDefined(left.length)) {
    // A plain `ArrayBufferView`, whose elements only its class knows.
    return sameClass(changetype<usize>(left), changetype<usize>(right)) && sameViews(left, right);
  } else if (isArrayLike<T>() && !isDefined(left.__asHarnessStrictEquals)) {
    if (isDefined(__assayMembers) && left instanceof ArrayBufferView) {
      if (walk.rules != Rules.Overloads) return sameViews(left, right);
    }
    const length = <i32>left.length;
    if (length != <i32>right.length) return false;
    for (let index = 0; index < length; index++) {
      if (!compare(unchecked(left[index]), unchecked(right[index]), walk)) return false;
    }
    return true;
  } else if (isDefined(left.__assayEqualsAsSubclass)) {
    return left.__assayEqualsAsSubclass(changetype<usize>(right), walk);
  } else if (isDefined(left.__assayEquals)) {
    if (isManaged<T>() && !sameClass(changetype<usize>(left), changetype<usize>(right))) return false;
    return left.__assayEquals(changetype<usize>(right), walk);
  } else {
    return false;
  }
}

function sameClass(left: usize, right: usize): bool {
  return classOf(left) == classOf(right);
}

/** Whether two managed objects have the same size and bytes. */
function sameBlocks(left: usize, right: usize): bool {
  const size = load<u32>(left - 4);
  return size == load<u32>(right - 4) && !memory.compare(left, right, size);
}

function sameViews<T>(left: T, right: T): bool {
  return left.byteLength == right.byteLength && !memory.compare(left.dataStart, right.dataStart, left.byteLength);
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
