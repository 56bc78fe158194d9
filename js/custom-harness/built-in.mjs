// Stands in for `@as-harness/js`, `@as-harness/wasmtime` and `@as-harness/wazero`. Each loads it under its own URL.

import { Bridge } from "./bridge.mjs";

const engine = new URL(import.meta.url).searchParams.get("engine") ?? "js";

/** @param {ArrayBuffer | ArrayBufferView} bytes */
export function createHarness(bytes) {
  if (bytes instanceof ArrayBuffer) return new Bridge(engine, new Uint8Array(bytes.slice(0)));
  if (!ArrayBuffer.isView(bytes))
    throw new TypeError("createHarness expects a Buffer, a typed array or an ArrayBuffer");
  return new Bridge(engine, new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice());
}

export default { createHarness };
