// What tests with fresh state ask of the host. Only `currentText`, `currentFlag` and `failPlan` wait for an answer.

import { Callback } from "../core/imports";

@external("assay", "declareNode")
export declare function declareNode(name: string, id: i32, flags: i32, body: usize, context: usize, parent: i32): void;

@external("assay", "declareHook")
export declare function declareHook(kind: i32, hook: usize, context: usize, owner: i32): void;

@external("assay", "setHint")
export declare function setHint(node: i32, hint: i32, value: i32): void;

@external("assay", "dependsOn")
export declare function dependsOn(node: i32, prerequisite: i32): void;

/** Has `reset` called before a state is saved for tests to start from. */
@external("assay", "beforeSaving")
export declare function beforeSaving(reset: Callback): void;

/** Has `check` called after the running test's last hook. */
@external("assay", "declarePlan")
export declare function declarePlan(check: Callback): void;

/** Does not return. */
@external("assay", "failPlan")
export declare function failPlan(planned: i32, counted: i32): void;

@external("assay", "diagnostic")
export declare function diagnostic(message: string): void;

@external("assay", "setAside")
export declare function setAside(reason: string | null, isTodo: bool): void;

@external("assay", "currentText")
export declare function currentText(which: i32, stringClass: u32): string | null;

@external("assay", "currentFlag")
export declare function currentFlag(which: i32): bool;
