// The `test` of the libraries in which a test without a callback is a todo.

import { declareRows } from "../../core/table";
import { Flag, TestDeclaration } from "../../isolated/declare";
import { TestFn } from "./contexts";
import { declareRow, declareTest } from "./tests";

type Declare = (name: string, callback: TestFn | null) => void;

function declarePending(flags: i32, name: string, callback: TestFn | null): TestDeclaration {
  return declareTest(changetype<usize>(callback) ? flags : flags | Flag.TODO, name, callback);
}

export function test(name: string = "", callback: TestFn | null = null): TestDeclaration {
  return declarePending(Flag.TEST, name, callback);
}

export namespace test {
  export function each<T>(rows: T[], name: string, callback: (row: T) => void): void {
    declareRows<T>(declareRow, Flag.TEST, rows, name, callback);
  }

  export function only(name: string = "", callback: TestFn | null = null): TestDeclaration {
    return declareTest(Flag.ONLY, name, callback);
  }

  export namespace only {
    export function each<T>(rows: T[], name: string, callback: (row: T) => void): void {
      declareRows<T>(declareRow, Flag.ONLY, rows, name, callback);
    }
  }

  export function skip(name: string = "", callback: TestFn | null = null): TestDeclaration {
    return declareTest(Flag.SKIP, name, callback);
  }

  export namespace skip {
    export function each<T>(rows: T[], name: string, callback: (row: T) => void): void {
      declareRows<T>(declareRow, Flag.SKIP, rows, name, callback);
    }
  }

  export function todo(name: string = "", callback: TestFn | null = null): TestDeclaration {
    return declareTest(Flag.TODO, name, callback);
  }

  export function expectFailure(name: string = "", callback: TestFn | null = null): TestDeclaration {
    return declareTest(Flag.EXPECT_FAILURE, name, callback);
  }

  export function fails(name: string = "", callback: TestFn | null = null): TestDeclaration {
    return declareTest(Flag.EXPECT_FAILURE, name, callback);
  }

  export function sequential(name: string = "", callback: TestFn | null = null): TestDeclaration {
    return declarePending(Flag.SEQUENTIAL, name, callback);
  }

  export function concurrent(name: string = "", callback: TestFn | null = null): TestDeclaration {
    return declarePending(Flag.TEST, name, callback);
  }

  export function skipIf(condition: bool): Declare {
    if (condition)
      return (name, callback) => {
        skip(name, callback);
      };
    return (name, callback) => {
      test(name, callback);
    };
  }

  export function runIf(condition: bool): Declare {
    return skipIf(!condition);
  }
}
