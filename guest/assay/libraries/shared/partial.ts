// Partial matching, on the core's walk. The expected side may leave things out, and may be of another type.

import { compareContents, classOf } from "../../core/equal";
import { Rules, Visit, Walk } from "../../core/walk";
import { sameNumber } from "./rules";

export function partlyEqual<A, E>(actual: A, expected: E): bool {
  const walk = new Walk();
  walk.rules = Rules.Partial;
  return __assayPartial<A, E>(actual, expected, walk) && walk.settle(walk.root);
}

/** The core's `compare` under `Rules.Partial`. It is global so that the members of classes come back here. */
@global function __assayPartial<A, E>(actual: A, expected: E, walk: Walk): bool {
  if (isVector<A>() && isVector<E>()) {
    return actual == expected;
  } else if (!isReference<A>() && !isReference<E>()) {
    return isBoolean<A>() == isBoolean<E>() && isFloat<A>() == isFloat<E>() && sameNumber<A, E>(actual, expected);
  } else if (!isReference<A>() || !isReference<E>()) {
    return false;
  } else {
    const left = changetype<usize>(actual);
    const right = changetype<usize>(expected);
    if (left == right || !left || !right) return left == right;
    if (isString<A>() && isString<E>()) {
      return changetype<string>(actual).includes(changetype<string>(expected));
    } else if (isString<A>() || isString<E>() || isFunction<A>() || isFunction<E>()) {
      return false;
    } else {
      const visit = walk.find(left, right, isManaged<A>() && isManaged<E>());
      if (!visit.mark) {
        walk.queue(visit, 1, (visit: Visit, walk: Walk): bool => {
          return matchContents(changetype<nonnull<A>>(visit.left), changetype<nonnull<E>>(visit.right), walk);
        });
      }
      return true;
    }
  }
}

function matchContents<A, E>(actual: A, expected: E, walk: Walk): bool {
  if (isArrayLike<A>() && isArrayLike<E>() && isDefined(expected.length) && !(actual instanceof ArrayBufferView)) {
    if (expected instanceof ArrayBufferView || <i32>actual.length < <i32>expected.length) return false;
    for (let index = 0; index < <i32>expected.length; index++) {
      if (!__assayPartial(unchecked(actual[index]), unchecked(expected[index]), walk)) return false;
    }
    return true;
  } else if (isDefined(actual.keys) && isDefined(expected.keys) && actual instanceof Map && expected instanceof Map) {
    return matchEntries(actual.keys(), actual.values(), expected.keys(), expected.values(), walk);
  } else if (isDefined(actual.add) && isDefined(expected.add) && actual instanceof Set && expected instanceof Set) {
    return matchEntries(actual.values(), actual.values(), expected.values(), expected.values(), walk);
  } else {
    let alike = nameof<A>() == nameof<E>();
    if (isManaged<A>() && isManaged<E>())
      alike = classOf(changetype<usize>(actual)) == classOf(changetype<usize>(expected));
    return alike && compareContents<A>(actual, changetype<A>(expected), walk);
  }
}

function matchEntries<K, V, L, W>(keys: K[], values: V[], wantedKeys: L[], wantedValues: W[], walk: Walk): bool {
  const pairing = new Pairing<K, V, L, W>(keys, values, wantedKeys, wantedValues, walk);
  for (let wanted = 0; wanted < wantedKeys.length; wanted++) if (!pairing.place(wanted, wanted + 1)) return false;
  return true;
}

/** Gives each expected entry an actual one of its own. Several may fit, so an earlier choice may have to move. */
class Pairing<K, V, L, W> {
  /** For each actual entry, the expected one that has it, plus one. */
  private owners: StaticArray<i32>;
  /** For each actual entry, the latest round in which its owner was asked to move. */
  private asked: StaticArray<i32>;

  constructor(
    private keys: K[],
    private values: V[],
    private wantedKeys: L[],
    private wantedValues: W[],
    private walk: Walk,
  ) {
    this.owners = new StaticArray<i32>(keys.length);
    this.asked = new StaticArray<i32>(keys.length);
  }

  place(wanted: i32, round: i32): bool {
    const count = this.keys.length;
    // Starting at the same position makes entries in the same order cost no search.
    for (let step = 0; step < count; step++) {
      const entry = (wanted + step) % count;
      if (!this.owners[entry] && this.fits(entry, wanted)) return this.give(entry, wanted);
    }
    for (let entry = 0; entry < count; entry++) {
      if (!this.owners[entry] || this.asked[entry] == round || !this.fits(entry, wanted)) continue;
      this.asked[entry] = round;
      if (this.place(this.owners[entry] - 1, round)) return this.give(entry, wanted);
    }
    return false;
  }

  private give(entry: i32, wanted: i32): bool {
    this.owners[entry] = wanted + 1;
    return true;
  }

  private fits(entry: i32, wanted: i32): bool {
    const walk = this.walk;
    const start = walk.last;
    const promising =
      __assayPartial<K, L>(this.keys[entry], this.wantedKeys[wanted], walk) &&
      __assayPartial<V, W>(this.values[entry], this.wantedValues[wanted], walk);
    return walk.attempt(start, promising);
  }
}
