// What the contexts of `tap` and `tape` have in common.

import * as running from "../../isolated/running";
import { Assertions } from "./assertions";

export abstract class TapContext extends Assertions {
  constructor(library: string) {
    super(library);
  }

  get name(): string {
    return running.testName();
  }

  get passed(): bool {
    return running.passed();
  }

  get attempt(): i32 {
    return running.attempt();
  }

  plan(count: i32, comment: string | null = null): void {
    running.plan(count);
    if (comment) running.diagnostic(comment);
  }

  end(): void {
    running.endPlan();
  }

  comment(message: string): void {
    running.diagnostic(message);
  }

  error<T>(value: T, message: string | null = null): void {
    this.checks.nullish<T>("error", value, message);
  }

  equal<T>(actual: T, expected: T, message: string | null = null): void {
    this.checks.strict<T>("equal", true, actual, expected, message);
  }
}
