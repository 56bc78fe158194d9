// Tests and hooks whose callbacks take the common `TestContext`.

import { declareRows } from "../../core/table";
import { declareHook, declareNode, Flag, Hook, TestDeclaration } from "../../isolated/declare";
import { HookFn, TestContext, TestFn } from "./contexts";

/** It holds no state, so it serves every test, suite and hook. */
@lazy export const context = new TestContext();

export function declareTest(flags: i32, name: string, callback: TestFn | null): TestDeclaration {
  return changetype<TestDeclaration>(declareNode(flags, name, changetype<usize>(callback), changetype<usize>(context)));
}

export function declareRow(flags: i32, name: string, body: usize, row: usize): void {
  declareNode(flags, name, body, row);
}

/** Without a callback it is an empty test, which passes. */
export function test(name: string = "", callback: TestFn | null = null): TestDeclaration {
  return declareTest(Flag.TEST, name, callback);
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
}

export function only(name: string = "", callback: TestFn | null = null): TestDeclaration {
  return declareTest(Flag.ONLY, name, callback);
}

export function skip(name: string = "", callback: TestFn | null = null): TestDeclaration {
  return declareTest(Flag.SKIP, name, callback);
}

export function todo(name: string = "", callback: TestFn | null = null): TestDeclaration {
  return declareTest(Flag.TODO, name, callback);
}

export function expectFailure(name: string = "", callback: TestFn | null = null): TestDeclaration {
  return declareTest(Flag.EXPECT_FAILURE, name, callback);
}

export function beforeAll(callback: HookFn | null = null): void {
  declareHook(Hook.BEFORE_ALL, changetype<usize>(callback), changetype<usize>(context));
}

export function afterAll(callback: HookFn | null = null): void {
  declareHook(Hook.AFTER_ALL, changetype<usize>(callback), changetype<usize>(context));
}

export function beforeEach(callback: HookFn | null = null): void {
  declareHook(Hook.BEFORE_EACH, changetype<usize>(callback), changetype<usize>(context));
}

export function afterEach(callback: HookFn | null = null): void {
  declareHook(Hook.AFTER_EACH, changetype<usize>(callback), changetype<usize>(context));
}
