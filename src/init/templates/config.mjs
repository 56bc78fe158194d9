/** @type {import("as-assay").Config} */
export default {
  entries: ["assembly/__tests__/**/*.spec.ts"],
  // Compiled into every spec.
  include: ["assembly/__tests__/**/*.include.ts"],
};
