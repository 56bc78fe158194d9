// WASI from Node, with what the guest prints kept for assay.

import { openSync } from "node:fs";
import { devNull } from "node:os";
import { WASI } from "node:wasi";
import { recordPrint } from "./events.mjs";

const [SUCCESS, FAULT] = [0, 21];

/**
 * The functions of one instance.
 * @param {import("./guest.mjs").Guest} guest
 * @param {import("./protocol.js").Wasi} granted
 */
export function openWasi(guest, granted) {
  // The guest may close its streams, so they must not be this process's own.
  const [stdin, stdout, stderr] = ["r", "w", "w"].map((mode) => openSync(devNull, mode));
  const [env, preopens] = [granted.env, granted.preopens].map((entries) => Object.fromEntries(entries));
  const wasi = new WASI({ version: "preview1", args: granted.args, env, preopens, stdin, stdout, stderr });
  const system = wasi.wasiImport;

  let isAttached = false;
  /** @type {(name: string) => (...values: any[]) => number} */
  const attached =
    (name) =>
    (...values) => {
      if (!isAttached) wasi.initialize({ exports: { memory: guest.memory ?? new WebAssembly.Memory({ initial: 0 }) } });
      isAttached = true;
      return system[name](...values);
    };
  const functions = Object.fromEntries(Object.keys(system).map((name) => [name, attached(name)]));
  const { fd_write: write, fd_close: close } = functions;

  guest.onClose = () => {
    for (let descriptor = 0; descriptor < 3 + granted.preopens.length; descriptor++) close(descriptor);
  };
  // Node calls an empty list invalid, which would stop the WASI shim as it starts.
  if (granted.args.length === 0) functions.args_get = () => SUCCESS;
  if (granted.env.length === 0) functions.environ_get = () => SUCCESS;
  functions.fd_write = (descriptor, vectors, count, written) =>
    descriptor === 1 || descriptor === 2
      ? print(guest.bytes(), descriptor, vectors >>> 0, count >>> 0, written >>> 0)
      : write(descriptor, vectors, count, written);
  return functions;
}

/**
 * @param {Buffer} memory
 * @param {number} descriptor
 * @param {number} vectors Where the pairs of address and length are.
 * @param {number} count
 * @param {number} written Where the total goes.
 */
function print(memory, descriptor, vectors, count, written) {
  if (vectors + 8 * count > memory.length || written + 4 > memory.length) return FAULT;
  let total = 0;
  for (let vector = vectors; vector < vectors + 8 * count; vector += 8) {
    const [address, length] = [memory.readUInt32LE(vector), memory.readUInt32LE(vector + 4)];
    if (address + length > memory.length) return FAULT;
    recordPrint(descriptor, memory.subarray(address, address + length));
    total += length;
  }
  memory.writeUInt32LE(total >>> 0, written);
  return SUCCESS;
}
