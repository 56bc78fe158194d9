// Editor types for specs. They go with those of `assemblyscript/std/assembly`.

/// <reference path="assay.d.ts" />
/// <reference path="globals.d.ts" />
/// <reference path="libraries/as-harness.d.ts" />
/// <reference path="libraries/ava.d.ts" />
/// <reference path="libraries/jasmine.d.ts" />
/// <reference path="libraries/jest.d.ts" />
/// <reference path="libraries/mocha.d.ts" />
/// <reference path="libraries/node.d.ts" />
/// <reference path="libraries/qunit.d.ts" />
/// <reference path="libraries/shared.d.ts" />
/// <reference path="libraries/tap.d.ts" />
/// <reference path="libraries/tape.d.ts" />
/// <reference path="libraries/uvu.d.ts" />
/// <reference path="libraries/vitest.d.ts" />
