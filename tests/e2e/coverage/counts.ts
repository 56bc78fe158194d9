// A line's last comment holds its count, and then the count of each arm of its branches.
export const WIDTH: i32 = sizeof<usize>() == 4 ? 32 : 64; // 1: 1 0
export enum Bits {
  Half = WIDTH / 2,
}
@lazy export const UNUSED = [1, 2]; // 0
const STEP = 0 || 5; // 1: 1 0

export function sign(n: i32): i32 { // 3
  if (n < 0) return -1; // 3: 1 2
  return n > 0 ? 1 : 0; // 2: 2 0
}

export function size<T>(value: T): i32 { // 3
  if (isString<T>()) { // 3: 1 2
    return changetype<string>(value).length; // 1
  } else if (isInteger<T>() && sizeof<T>() == 4) { // 2: 2 0 2 0
    return <i32>value; // 2
  }
  ERROR("unsupported"); // 0
  return 0; // 0
}

export function lengthOf(text: string | null): i32 { // 3
  if (text == null || text.length == 0) return 0; // 3: 2 1 2 1
  return text.length; // 1
}

export function initial(text: string | null): i32 { // 2
  return text != null && text.length > 0 ? text.charCodeAt(0) : -1; // 2: 1 1 1 1
}

export function either(text: string | null, other: string | null): string | null { // 3
  return text || other; // 3: 1 2
}

export function weight(n: i32): i32 { // 4
  let sum = 0; // 4
  switch (n) { // 4: 1 2 3 0 1
    case 0: // 1
    case 1: // 2
      sum += 1; // 2
    case 2: // 3
      sum += 10; // 3
      break; // 3
    case 3: // 0
      return -1; // 0
    default: // 1
  }
  return sum; // 4
}

export function loops(n: i32): i32 { // 1
  let sum = 0; // 1
  for (let i = 0; i < n; i++) { // 1
    if (i & 1) continue; // 10: 5 5
    sum += i; // 5
  }
  while (n > 7) // 1
    n--; // 3
  do { // 1
    n -= 4; // 2
  } while (n > 0);
  if (n) {} // 1: 1 0
  return sum; // 1
}

export class Money {
  static made: i32 = 0; // 1
  history: i32[] = []; // 5
  constructor(public cents: i32) { // 5
    Money.made++; // 5
  }
  get half(): i32 { // 0
    return this.cents / 2; // 0
  }
  @operator("-")
  minus(other: Money): Money { // 1
    assert(other.cents <= this.cents); // 1
    return new Money(this.cents - other.cents); // 0
  }
  @inline @operator("+")
  plus(other: Money): i32 { // 2
    return this.cents + other.cents; // 2
  }
}

export class Coin extends Money {
  constructor() { // 3
    super(1); // 3
  }
}

export function change(paid: Money, price: Money): Money { // 1
  let rest = paid - price; // 1
  return rest; // 0
}

export function share(total: i32, people: i32): i32 { // 2
  let doubled = total * 2; // 2
  let each = doubled / people; // 2
  return each; // 1
}

@inline
export function bytes(): i32 { // 1
  return WIDTH / 8; // 1
}

export function scale( // 3
  n: i32,
  by: i32 = 2, // 1
  step: i32 = STEP, // 2
): i32 { // 3
  return n * by + step; // 3
}

export function pad( // 3
  width: i32 = 1, // 1
  fill: i32[] = [width], // 2
): i32 { // 3
  return fill[0]; // 3
}

export const twice = (n: i32): i32 => // 3
  n * 2; // 3

export function spin(): void { // 1
  while (true) {} // 1
}

export function unreached(): void { // 0
  // @as-covers: ignore
  if (WIDTH > 0) unreachable();
  [1].forEach((n: i32) => { // 0
    twice(n); // 0
  });
}
