// The worker starts without NODE_EXTRA_CA_CERTS, which is slow. This makes up for it before a transform loads.

import { existsSync, readFileSync } from "node:fs";
import tls from "node:tls";

/** @param {string} file */
export function trustAlso(file) {
  process.env.NODE_EXTRA_CA_CERTS = file;
  const { createSecureContext } = tls;
  tls.createSecureContext = (options) => {
    const secure = createSecureContext(options);
    // As in Node, authorities that a caller names stand alone.
    if (!options?.ca && existsSync(file)) secure.context.addCACert(readFileSync(file));
    return secure;
  };
}
