// When assay loads a custom harness, it puts its own module in the place of this one. Nothing else can run a spec.

/** @returns {never} */
exports.createHarness = function createHarness() {
  throw new Error("as-assay/harness works only in a custom harness, as in `assay --harness ./my-harness.js`");
};
