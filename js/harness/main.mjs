// The `js` harness. Its argument, if it has one, is a config that supplies imports.

import { loadConfig } from "../config/load.mjs";
import { divertPrinting } from "./printing.mjs";
import { serve } from "./serve.mjs";

// What a config prints as it loads was shown when assay evaluated it.
divertPrinting(() => {});
await serve(process.argv[2] ? await loadConfig(process.argv[2]) : {});
