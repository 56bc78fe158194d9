// Declares the tests, macro tests and hooks of `ava`.

import { declareHook, declareNode, Hook } from "../../isolated/declare";
import { HookFn, Macro, sharedExecutionContext, TestFn } from "./context";

export function declareTest(flags: i32, name: string, callback: TestFn | null): void {
  declareNode(flags, name, changetype<usize>(callback), changetype<usize>(sharedExecutionContext));
}

export function addHook(kind: Hook, callback: HookFn | null): void {
  declareHook(kind, changetype<usize>(callback), changetype<usize>(sharedExecutionContext));
}

class MacroCall<T> {
  constructor(
    readonly macro: Macro<T>,
    readonly args: T[],
  ) {}
}

export function declareMacro<T>(flags: i32, name: string, macro: Macro<T>, args: T[]): void {
  const title = macro.title;
  const body = (call: MacroCall<T>): void => {
    call.macro.exec(sharedExecutionContext, call.args);
  };
  const call = __pin(changetype<usize>(new MacroCall<T>(macro, args)));
  declareNode(flags, tidy(title ? title(name, args) : name), changetype<usize>(body), call);
}

/** Trims ASCII white space, and makes each run of it one space. */
function tidy(title: string): string {
  const words: string[] = [];
  for (let start = 0, end = 0; end <= title.length; end++) {
    if (end < title.length && !" \t\n\v\f\r".includes(title.charAt(end))) continue;
    if (end > start) words.push(title.slice(start, end));
    start = end + 1;
  }
  return words.join(" ");
}
