// What every spec sees without an import. asc makes the exports of a top-level library file global.

export {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  it,
  it as test,
  throws,
  throws as itThrows,
  todo,
  xit,
  xit as xtest,
} from "./assay/globals/declare";
export { expect, Expectation, expectFn } from "./assay/globals/expectation";
export { Actual, Expected, log, Reflect } from "./assay/globals/report";
export { debug } from "./assay/core/imports";

// For the methods that the reflection transform adds to classes.
export { nameof as __assayNameOf } from "./builtins";
export { compare as __assayCompare, compareContents as __assayCompareContents } from "./assay/core/equal";
export { nameClass as __assayNameClass } from "./assay/core/imports";
export {
  listMember as __asHarnessAddReflectedValueKeyValuePair,
  reflectListed as __assayReflectListed,
  reflectMember as __assayReflectMember,
} from "./assay/core/reflect";
export { Walk as __AssayWalk } from "./assay/core/walk";
