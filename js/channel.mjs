// The Node end of the channel to assay. It has a descriptor of its own, so nothing that is printed can corrupt it.
// A frame is two little-endian u32 lengths, a JSON message and raw bytes.

import { createRequire } from "node:module";

// Importing node:fs as a module would load its promise and stream halves too, which every start would wait for.
/** @type {typeof import("node:fs")} */
const fs = createRequire(import.meta.url)("node:fs");

const place = process.env.ASSAY_CHANNEL ?? "";
delete process.env.ASSAY_CHANNEL;
const descriptor = /^\d+$/.test(place) ? Number(place) : fs.openSync(place, "r+");

/**
 * @param {unknown} message
 * @param {Uint8Array[]} [bytes]
 */
export function send(message, bytes = []) {
  const text = Buffer.from(JSON.stringify(message));
  const frame = Buffer.concat([Buffer.alloc(8), text, ...bytes]);
  frame.writeUInt32LE(text.length, 0);
  frame.writeUInt32LE(frame.length - 8 - text.length, 4);
  for (let done = 0; done < frame.length;) done += fs.writeSync(descriptor, frame, done);
}

/**
 * Waits for the next frame. The process ends when assay closes the channel.
 * @returns {{ message: any, bytes: Buffer }}
 */
export function receive() {
  const lengths = read(8);
  const split = lengths.readUInt32LE(0);
  const frame = read(split + lengths.readUInt32LE(4));
  return { message: JSON.parse(frame.toString("utf8", 0, split)), bytes: frame.subarray(split) };
}

/** @param {number} length */
function read(length) {
  const buffer = Buffer.allocUnsafe(length);
  for (let done = 0; done < length;) {
    const count = fs.readSync(descriptor, buffer, done, length - done, null);
    if (count === 0) process.exit(0);
    done += count;
  }
  return buffer;
}
