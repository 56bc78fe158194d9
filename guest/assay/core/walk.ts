// Comparing and reflecting both walk a graph of objects. They queue each object instead of recursing into it,
// so no depth overflows the stack, and they remember it, so cycles end and shared objects are seen once.

/** Looks inside a visit's objects. False ends the walk. */
export type Step = (visit: Visit, walk: Walk) => bool;

/** The few points on which the test APIs disagree about what is equal. */
export const enum Rules {
  /** as-pect's: a class's own `==` decides, and typed arrays are lists of numbers. */
  Overloads,
  /** as-harness's: only members count, and typed arrays are their bytes. */
  Members,
  /** As `Members`, but the right side may leave things out. */
  Partial,
}

/** One object, or a pair of them. */
@final
export class Visit {
  /** Zero until it is queued. Reflection keeps the object's id here, plus one. */
  mark: i32;
  /** How many getters lie on the way to it, in reflection. */
  getters: i32;
  /** Absent once it has been taken. */
  step: Step | null;
  next: Visit | null;
  /** All visits form a search tree that branches on the bits of their hash. */
  zero: Visit | null;
  one: Visit | null;

  // A getter may return a temporary. Holding it keeps its address from being reused for another object.
  heldLeft: Object | null;
  heldRight: Object | null;

  constructor(
    readonly left: usize,
    readonly right: usize,
  ) {}
}

@final
export class Walk {
  readonly root: Visit;
  last: Visit;
  /** The visit whose step was taken last. */
  reached: Visit;
  rules: Rules;
  /** How many more objects reflection may look into that lie behind a long chain of getters. */
  patience: u32;

  constructor() {
    const root = new Visit(0, 0);
    this.root = root;
    this.last = root;
    this.reached = root;
  }

  /** The visit of these addresses, which is new if its mark is zero. */
  find(left: usize, right: usize, managed: bool): Visit {
    let visit = this.root;
    let hash = <u32>left * 0x9e3779b1 + <u32>right * 0x85ebca6b;
    while (visit.left != left || visit.right != right) {
      hash = rotl<u32>(hash, 1);
      let child = hash & 1 ? visit.one : visit.zero;
      if (!child) {
        child = new Visit(left, right);
        if (hash & 1) visit.one = child;
        else visit.zero = child;
        if (managed) {
          child.heldLeft = changetype<Object>(left);
          child.heldRight = changetype<Object | null>(right);
        }
      }
      visit = child;
    }
    return visit;
  }

  queue(visit: Visit, mark: i32, step: Step | null): void {
    visit.mark = mark;
    visit.step = step;
    visit.getters = this.reached.getters;
    this.last.next = visit;
    this.last = visit;
  }

  /** Takes the steps queued after `start`, and those that they queue, until one says no. */
  settle(start: Visit): bool {
    for (let visit = start; visit != this.last;) {
      visit = changetype<Visit>(visit.next);
      const step = visit.step;
      visit.step = null;
      this.reached = visit;
      if (step && !step(visit, this)) return false;
    }
    return true;
  }

  /** Settles what was queued after `start`, or forgets all of it, since it was assumed for a match that failed. */
  attempt(start: Visit, promising: bool): bool {
    if (promising && this.settle(start)) return true;
    for (let visit = start; visit != this.last;) {
      visit = changetype<Visit>(visit.next);
      visit.mark = 0;
    }
    this.last = start;
    return false;
  }
}
