import { equal, same } from "./equal";

/** Whether a string, set or list that is not null holds `item`. */
export function contains<T, U>(collection: T, item: U): bool {
  if (isString<T>()) {
    return collection.includes(item);
  } else if (collection instanceof Set) {
    return collection.has(item);
  } else {
    for (let index = 0; index < <i32>collection.length; index++) {
      if (isReference<U>() ? same(unchecked(collection[index]), item) : unchecked(collection[index]) == item) {
        return true;
      }
    }
    return false;
  }
}

/** As `contains`, by structural equality. */
export function containsEqual<T, U>(collection: T, item: U): bool {
  if (isString<T>()) {
    return collection.includes(item);
  } else if (collection instanceof Set) {
    return containsEqual(collection.values(), item);
  } else {
    for (let index = 0; index < <i32>collection.length; index++) {
      if (equal(unchecked(collection[index]), item)) return true;
    }
    return false;
  }
}
