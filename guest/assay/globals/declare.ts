// The declarations whose tests share their file's instance.

import { Callback, declareGroup, declareNegatedTest, declareTest, declareTodo } from "../core/imports";
import { declareRows } from "../core/table";
import { declareFocused, declareMarked, Mark } from "./marks";

export { afterAll, afterEach, beforeAll, beforeEach, declareTodo as todo } from "../core/imports";

function nothing(): void {}

export function describe(name: string = "", body: Callback = nothing): void {
  declareGroup(name, body);
}

export namespace describe {
  export function each<T>(rows: T[], name: string, body: (row: T) => void): void {
    declareRows<T>(declareMarked, Mark.GROUP, rows, name, body);
  }

  export function only(name: string, body: Callback): void {
    declareFocused(Mark.GROUP, name, changetype<usize>(body), 0);
  }

  export namespace only {
    export function each<T>(rows: T[], name: string, body: (row: T) => void): void {
      declareRows<T>(declareFocused, Mark.GROUP, rows, name, body);
    }
  }

  export function skip(name: string, body: Callback): void {
    declareMarked(Mark.GROUP | Mark.SKIP, name, changetype<usize>(body), 0);
  }

  export namespace skip {
    export function each<T>(rows: T[], name: string, body: (row: T) => void): void {
      declareRows<T>(declareMarked, Mark.GROUP | Mark.SKIP, rows, name, body);
    }
  }
}

export function it(name: string, body: Callback): void {
  declareTest(name, body);
}

export namespace it {
  export function each<T>(rows: T[], name: string, body: (row: T) => void): void {
    declareRows<T>(declareMarked, Mark.TEST, rows, name, body);
  }

  export function only(name: string, body: Callback): void {
    declareFocused(Mark.TEST, name, changetype<usize>(body), 0);
  }

  export namespace only {
    export function each<T>(rows: T[], name: string, body: (row: T) => void): void {
      declareRows<T>(declareFocused, Mark.TEST, rows, name, body);
    }
  }

  export function skip(name: string, body: Callback): void {
    declareMarked(Mark.SKIP, name, changetype<usize>(body), 0);
  }

  export namespace skip {
    export function each<T>(rows: T[], name: string, body: (row: T) => void): void {
      declareRows<T>(declareMarked, Mark.SKIP, rows, name, body);
    }
  }
}

/** A test that passes when its body throws. `message` is shown when it does not. */
export function throws(name: string, body: Callback, message: string | null = null): void {
  declareNegatedTest(name, body, message);
}

export function xit(name: string, body: Callback): void {
  declareTodo(name);
}
