// What `import ... from "assay"` gives.

export { callCount, mock, spy } from "./mock";
export { Gen } from "./property/gen";
export { property } from "./property/declare";
