export * from "./shared/contexts";
export { TestDeclaration } from "../isolated/declare";
export { test, test as it } from "./shared/pending";
export { describe, describe as suite, sequential } from "./shared/suites";
export { afterAll, afterEach, beforeAll, beforeEach } from "./shared/tests";
