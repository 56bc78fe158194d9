// Copies a value to the host, part by part. The host does all the printing.

import { classOf } from "./equal";
import { createLong, createNumber, createReference, pushKey, pushValue, tryCall } from "./imports";
import { Visit, Walk } from "./walk";

const enum Kind {
  Class = 1,
  String,
  ArrayBuffer,
  Map,
  Set,
  Function,
  Integer,
  Float,
  Boolean,
  Array,
  TypedArray,
}

/** More than the host holds of one value, so it never takes a list that was cut here for a whole one. */
@inline const MAX_ITEMS = 8_000_001;

/** Getters that return new objects may do so without end, so a failure report shows only a few beyond some depth. */
@inline const NEAR_GETTERS = 3;
@inline const FAR_OBJECTS = 1000;

/**
 * Returns the host's id for a copy of `value`.
 * For a failure report be `lenient`: a getter that throws must not hide the assertion that failed.
 */
export function reflect<T>(value: T, lenient: bool = true): i32 {
  if (isVector<T>()) {
    const id = reference(Kind.TypedArray, 1, "v128", false, false);
    pushValue(id, reflect<i32>(i32x4.extract_lane(value, 0)));
    pushValue(id, reflect<i32>(i32x4.extract_lane(value, 1)));
    pushValue(id, reflect<i32>(i32x4.extract_lane(value, 2)));
    pushValue(id, reflect<i32>(i32x4.extract_lane(value, 3)));
    return id;
  } else if (!isReference<T>()) {
    if (isInteger<T>() && sizeof<T>() == 8) {
      return createLong(isSigned<T>(), 8, Kind.Integer, nameof<T>(), <i32>value, <i32>(value >> 32));
    } else {
      const kind = isBoolean<T>() ? Kind.Boolean : isFloat<T>() ? Kind.Float : Kind.Integer;
      return createNumber(isSigned<T>(), <i32>sizeof<T>(), kind, nameof<T>(), <f64>value);
    }
  } else if (isString<T>() || isFunction<T>()) {
    const kind = isString<T>() ? Kind.String : Kind.Function;
    return reference(kind, changetype<usize>(value), nameof<T>(), isNullable<T>(), true);
  } else {
    const walk = new Walk();
    return finish(reflectPart<T>(value, walk), walk, lenient);
  }
}

@lazy let unfinished: Walk | null = null;

function finish(id: i32, walk: Walk, lenient: bool): i32 {
  walk.patience = lenient ? FAR_OBJECTS : u32.MAX_VALUE;
  if (lenient) {
    do unfinished = walk;
    while (!tryCall(resume));
    unfinished = null;
  } else {
    walk.settle(walk.root);
  }
  return id;
}

function resume(): void {
  const walk = changetype<Walk>(unfinished);
  walk.settle(walk.reached);
}

/** Creates the part for `value` at once, and queues its contents. */
function reflectPart<T>(value: T, walk: Walk): i32 {
  if (!isReference<T>() || isString<T>() || isFunction<T>()) {
    return reflect<T>(value);
  } else {
    const address = changetype<usize>(value);
    if (!address) return reference(Kind.Class, 0, nameof<T>(), true, isManaged<T>());
    const object = changetype<nonnull<T>>(value);
    if (isDefined(object.__aspectReflectAs)) {
      return reflectPart(object.__aspectReflectAs(), walk);
    } else {
      const visit = walk.find(address, 0, isManaged<T>());
      if (!visit.mark) {
        let kind = Kind.Class;
        if (isManaged<T>() && idof<nonnull<T>>() == idof<Object>()) kind = Kind.Class;
        else if (object instanceof ArrayBuffer) kind = Kind.ArrayBuffer;
        else if (object instanceof DataView) kind = Kind.TypedArray;
        else if (object instanceof Set) kind = Kind.Set;
        else if (object instanceof Map) kind = Kind.Map;
        else if (isArrayLike<T>()) kind = object instanceof ArrayBufferView ? Kind.TypedArray : Kind.Array;
        const id = reference(kind, address, nameof<T>(), isNullable<T>(), isManaged<T>());
        walk.queue(visit, id + 1, (visit: Visit, walk: Walk): bool => {
          reflectContents(changetype<nonnull<T>>(visit.left), visit.mark - 1, walk);
          return true;
        });
      }
      return visit.mark - 1;
    }
  }
}

function reflectContents<T>(object: T, id: i32, walk: Walk): void {
  if (isManaged<T>() && idof<T>() == idof<Object>()) {
    return;
  } else if (object instanceof DataView) {
    reflectBytes(object.dataStart, object.byteLength, id);
  } else if (isArrayLike<T>() && !isDefined(object.length)) {
    // A plain `ArrayBufferView`.
    reflectBytes(object.dataStart, object.byteLength, id);
  } else if (object instanceof ArrayBuffer) {
    reflectBytes(changetype<usize>(object), object.byteLength, id);
  } else if (object instanceof Set) {
    reflectContents(object.values(), id, walk);
  } else if (object instanceof Map) {
    const keys = object.keys();
    for (let index = 0; index < keys.length; index++) pushKey(id, reflectPart(keys[index], walk));
    reflectContents(object.values(), id, walk);
  } else if (isArrayLike<T>()) {
    const length = min(<i32>object.length, MAX_ITEMS);
    for (let index = 0; index < length; index++) pushValue(id, reflectPart(unchecked(object[index]), walk));
  } else if (isDefined(object.__assayReflectAsSubclass)) {
    object.__assayReflectAsSubclass(id, walk);
  } else if (isDefined(object.__assayReflect)) {
    object.__assayReflect(id, walk);
  }
}

function reflectBytes(start: usize, count: i32, id: i32): void {
  for (let index = 0; index < min(count, MAX_ITEMS); index++) pushValue(id, reflect<u8>(load<u8>(start + index)));
}

/** `role` is `field` or `getter`. */
export function reflectMember<T>(id: i32, role: string, name: string, value: T, walk: Walk): void {
  const before = walk.last;
  addMember(id, role, name, reflectPart<T>(value, walk), before, walk);
}

function addMember(id: i32, role: string, name: string, part: i32, before: Visit, walk: Walk): void {
  pushValue(id, part);
  pushKey(id, reference(Kind.String, changetype<usize>(name), role, false, true));
  // Comparing the text would cost every spec the compiling of `==`.
  const isGetter = role.length == "getter".length;
  if (!isGetter || walk.last == before || ++walk.last.getters <= NEAR_GETTERS) return;
  if (walk.patience) walk.patience--;
  else walk.last.step = null;
}

// as-harness lets a class list its own members, in a method that is told neither the object's id nor the walk.
@lazy let listingId = 0;
@lazy let listingWalk: Walk | null = null;

export function reflectListed<T>(object: T, id: i32, walk: Walk): void {
  const outerId = listingId;
  const outerWalk = listingWalk;
  listingId = id;
  listingWalk = walk;
  object.__asHarnessAddReflectedValueKeyValuePairs();
  listingId = outerId;
  listingWalk = outerWalk;
}

export function listMember<T>(key: string, value: T): void {
  reflectMember<T>(listingId, "", key, value, listingWalk!);
}

function reference(kind: Kind, address: usize, typeName: string, nullable: bool, managed: bool): i32 {
  const typeId = managed && address != 0 ? classOf(address) : 0;
  const value = kind == Kind.Function && address != 0 ? <usize>load<u32>(address) : address;
  return createReference(
    !address,
    false,
    nullable,
    0,
    address,
    false,
    0,
    kind,
    typeId,
    typeName,
    value,
    false,
    managed,
  );
}
