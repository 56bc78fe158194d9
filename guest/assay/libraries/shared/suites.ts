// Suites whose callbacks take the common `SuiteContext`.

import { declareRows } from "../../core/table";
import { declareNode, Flag } from "../../isolated/declare";
import { SuiteFn } from "./contexts";
import { context, declareRow } from "./tests";

type Declare = (name: string, callback: SuiteFn | null) => void;

function declareSuite(flags: i32, name: string, callback: SuiteFn | null): void {
  declareNode(Flag.SUITE | flags, name, changetype<usize>(callback), changetype<usize>(context));
}

export function describe(name: string = "", callback: SuiteFn | null = null): void {
  declareSuite(0, name, callback);
}

export namespace describe {
  export function each<T>(rows: T[], name: string, callback: (row: T) => void): void {
    declareRows<T>(declareRow, Flag.SUITE, rows, name, callback);
  }

  export function only(name: string = "", callback: SuiteFn | null = null): void {
    declareSuite(Flag.ONLY, name, callback);
  }

  export namespace only {
    export function each<T>(rows: T[], name: string, callback: (row: T) => void): void {
      declareRows<T>(declareRow, Flag.SUITE | Flag.ONLY, rows, name, callback);
    }
  }

  export function skip(name: string = "", callback: SuiteFn | null = null): void {
    declareSuite(Flag.SKIP, name, callback);
  }

  export namespace skip {
    export function each<T>(rows: T[], name: string, callback: (row: T) => void): void {
      declareRows<T>(declareRow, Flag.SUITE | Flag.SKIP, rows, name, callback);
    }
  }

  export function todo(name: string = "", callback: SuiteFn | null = null): void {
    declareSuite(Flag.TODO, name, callback);
  }

  export function expectFailure(name: string = "", callback: SuiteFn | null = null): void {
    declareSuite(Flag.EXPECT_FAILURE, name, callback);
  }

  export function sequential(name: string = "", callback: SuiteFn | null = null): void {
    declareSuite(Flag.SEQUENTIAL, name, callback);
  }

  export function concurrent(name: string = "", callback: SuiteFn | null = null): void {
    declareSuite(0, name, callback);
  }

  export function skipIf(condition: bool): Declare {
    if (condition)
      return (name, callback) => {
        skip(name, callback);
      };
    return (name, callback) => {
      describe(name, callback);
    };
  }

  export function runIf(condition: bool): Declare {
    return skipIf(!condition);
  }
}

export function fdescribe(name: string = "", callback: SuiteFn | null = null): void {
  declareSuite(Flag.ONLY, name, callback);
}

export function xdescribe(name: string = "", callback: SuiteFn | null = null): void {
  declareSuite(Flag.SKIP, name, callback);
}

export function sequential(name: string = "", callback: SuiteFn | null = null): void {
  declareSuite(Flag.SEQUENTIAL, name, callback);
}
