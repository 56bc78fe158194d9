// Runs under as-pect 8.1 too. A test passes exactly when its name does not start with "no:".

class Point {
  constructor(
    public x: i32,
    private tag: string | null = null,
  ) {}
}

class Labelled extends Point {
  labels: string[] = [];
}

class Money {
  constructor(
    public cents: i32,
    public memo: string = "",
  ) {}

  @operator("==") equals(other: Money): bool {
    return this.cents == other.cents;
  }

  @operator(">") exceeds(other: Money): bool {
    return this.cents > other.cents;
  }
}

class Gauge {
  static level: i32 = 0;

  get reading(): i32 {
    return Gauge.level++;
  }
}

class Ring {
  next: Ring | null = null;

  constructor(public id: i32) {}
}

function ring(first: i32, second: i32): Ring {
  const start = new Ring(first);
  const end = new Ring(second);
  start.next = end;
  end.next = start;
  return start;
}

function labelled(label: string): Labelled {
  const point = new Labelled(1);
  point.labels.push(label);
  return point;
}

function set<T>(first: T, second: T): Set<T> {
  const members = new Set<T>();
  members.add(first);
  members.add(second);
  return members;
}

function map<K, V>(key: K, value: V): Map<K, V> {
  const entries = new Map<K, V>();
  entries.set(key, value);
  return entries;
}

function bytes(last: u8): Uint8Array {
  const array = new Uint8Array(3);
  array[2] = last;
  return array;
}

function passes(name: string, body: () => void): void {
  test(name, body);
}

function fails(name: string, body: () => void): void {
  test("no: " + name, body);
}

// prettier-ignore
describe("toBe", () => {
  passes("numbers", () => { expect(0.0).toBe(-0.0); expect(u64.MAX_VALUE).not.toBe(u64.MAX_VALUE - 1); });
  fails("NaN is itself", () => { expect(NaN).toBe(NaN); });
  passes("strings", () => { expect("a" + "b").toBe("ab"); });
  fails("twins are one", () => { expect(new Point(1)).toBe(new Point(1)); });
  passes("an overload", () => { expect(new Money(1, "a")).toBe(new Money(1, "b")); });
  passes("nulls", () => { expect<Money | null>(null).toBe(null); expect<Money | null>(new Money(1)).not.toBe(null); });
  fails("a negated match", () => { expect(1).not.toBe(1); });
});

// prettier-ignore
describe("toStrictEqual", () => {
  passes("NaN", () => { expect([NaN]).toStrictEqual([NaN]); });
  fails("a private field", () => { expect(new Point(1, "a")).toStrictEqual(new Point(1, "b")); });
  passes("inherited fields", () => { expect<Point>(labelled("a")).toStrictEqual(labelled("a")); });
  fails("a subclass's field", () => { expect<Point>(labelled("a")).toStrictEqual(labelled("b")); });
  fails("a getter", () => { expect(new Gauge()).toStrictEqual(new Gauge()); });
  passes("a nested overload", () => { expect([new Money(1, "a")]).toStrictEqual([new Money(1, "b")]); });
  passes("cycles", () => { expect(ring(1, 2)).toStrictEqual(ring(1, 2)); });
  fails("cycles that differ", () => { expect(ring(1, 2)).toStrictEqual(ring(1, 3)); });
  passes("sets in any order", () => { expect(set(new Point(1), new Point(2))).toStrictEqual(set(new Point(2), new Point(1))); });
  fails("one member paired twice", () => { expect(set(new Point(1), new Point(1))).toStrictEqual(set(new Point(1), new Point(2))); });
  passes("maps", () => { expect(map("a", [1])).toStrictEqual(map("a", [1])); });
  fails("a map's value", () => { expect(map("a", [1])).toStrictEqual(map("a", [2])); });
  fails("a map's key", () => { expect(map(new Point(1), 1)).toStrictEqual(map(new Point(2), 1)); });
  fails("a typed array", () => { expect(bytes(1)).toStrictEqual(bytes(2)); });
  fails("a buffer", () => { expect(bytes(1).buffer).toStrictEqual(bytes(2).buffer); });
  fails("a longer array", () => { expect([1]).toStrictEqual([1, 2]); });
  passes("dates", () => { expect(new Date(5)).toStrictEqual(new Date(5)); expect(new Date(5)).not.toStrictEqual(new Date(6)); });
});

// prettier-ignore
describe("simple matchers", () => {
  passes("falsy values", () => { expect(0).toBeFalsy(); expect(NaN).toBeFalsy(); expect("").toBeFalsy(); expect<Point | null>(null).toBeFalsy(); });
  passes("truthy values", () => { expect(new Array<i32>()).toBeTruthy(); expect(<i64>1 << 40).toBeTruthy(); expect(0.5).toBeTruthy(); });
  fails("false is truthy", () => { expect(false).toBeTruthy(); });
  passes("null", () => { expect<usize>(0).toBeNull(); expect("a").not.toBeNull(); });
  fails("an object is null", () => { expect(new Point(1)).toBeNull(); });
  passes("float classes", () => { expect<f32>(NaN).toBeNaN(); expect(Infinity).not.toBeFinite(); });
  passes("close", () => { expect(0.1 + 0.2).toBeCloseTo(0.3, 10); expect(1.0).not.toBeCloseTo(1.02); });
  fails("infinity is not close", () => { expect(Infinity).not.toBeCloseTo(1.0); });
  passes("order", () => { expect(2).toBeGreaterThan(1); expect(2).toBeGreaterThanOrEqual(2); expect(1).toBeLessThan(2); expect(2).toBeLessThanOrEqual(2); });
  passes("ordered objects", () => { expect(new Money(2)).toBeGreaterThan(new Money(1)); });
  fails("equal is greater", () => { expect(2).toBeGreaterThan(2); });
  fails("NaN is unordered", () => { expect(NaN).not.toBeLessThan(1.0); });
  fails("null is unordered", () => { expect<Money | null>(new Money(1)).not.toBeGreaterThan(null); });
  passes("lengths", () => { expect("abc").toHaveLength(3); expect(bytes(1).buffer).toHaveLength(3); expect([1]).not.toHaveLength(2); });
  fails("a wrong length", () => { expect([1]).toHaveLength(2); });
  passes("members", () => { expect([1, 2]).toContain(2); expect(set(1, 2)).toInclude(2); expect([NaN]).not.toInclude(NaN); });
  fails("a twin is a member", () => { expect([new Point(1)]).toInclude(new Point(1)); });
  passes("equal members", () => { expect([new Point(1)]).toIncludeEqual(new Point(1)); expect(set(new Point(1), new Point(2))).toContainEqual(new Point(2)); });
});

// prettier-ignore
describe("throwing", () => {
  passes("a throw", () => { expect(() => { throw new Error("a"); }).toThrow(); });
  passes("a failed expectation", () => { expect(() => { expect(1).toBe(2); }).toThrow(); });
  passes("nested catches", () => { expect(() => { expect(() => { unreachable(); }).toThrow(); }).not.toThrow(); });
  fails("silence", () => { expect(() => {}).toThrow(); });
  throws("a negated test", () => { [1][1]; });
  throws("no: a silent negated test", () => {});
  passes("Reflect", () => { expect(Reflect.equals([1], [1])).toBe(Reflect.SUCCESSFUL_MATCH); });
});
