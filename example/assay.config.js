/** @type {import("as-assay").Config} */
export default {
  isolate: true,
  detectLeaks: true,
};
