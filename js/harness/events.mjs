// Collects what the guest does until the next frame to assay. src/harness/remote/events.rs reads it.
// An event counts only once `length` has moved past it, so a stack overflow never leaves half of one.

import { send } from "../channel.mjs";

/** @typedef {import("./protocol.js").HostLink} HostLink */

const CALL = 0;
const CAUGHT = 3;
const [NUMBER, TEXT, UNREADABLE] = [0, 1, 2];

const BATCH_BYTES = 1 << 16;
const MAX_TEXT_BYTES = 128 << 20;
/** The most that a call takes apart from its strings: 255 arguments and 255 frames. */
const CALL_BYTES = 4096;
/** As arguments, these take more stack than an exchange with assay can. */
const STACK_PADDING = new Array(8192).fill(0);

const usual = Buffer.allocUnsafeSlow(2 * BATCH_BYTES);
let buffer = usual;
let length = 0;
let isAhead = false;

/** Overflows the stack now if it might do so in the middle of an exchange, which could not be taken up again. */
export function reserveStack() {
  Reflect.apply(Function.prototype, null, STACK_PADDING);
}

/**
 * Sends a reply, with the events so far.
 * @param {import("./protocol.js").Reply} message
 */
export function reply(message) {
  send(message, [buffer.subarray(0, length)]);
  buffer = usual;
  length = 0;
  isAhead = message.kind === "running";
}

/** Whether assay has been sent events and has had no chance to object to them. */
export function isAheadOfHost() {
  return isAhead;
}

/**
 * Returns whether each of its strings could be read.
 * @param {HostLink} link
 * @param {number} index
 * @param {(number | bigint)[]} values
 * @param {() => Buffer} memory
 * @param {number[]} offsets
 */
export function recordCall(link, index, values, memory, offsets) {
  if (length > BATCH_BYTES) flush();
  makeRoom(length, CALL_BYTES);
  let at = length;
  let isReadable = true;
  buffer[at] = CALL;
  at = buffer.writeUInt32LE(index, at + 1);
  buffer[at++] = values.length;
  for (let position = 0; position < values.length; position++) {
    const value = Number(values[position]);
    const isText = (/** @type {HostLink["texts"][0]} */ { position: its, when }) =>
      its === position && (!when || values[when[0]] === when[1]);
    if (value === 0 || !link.texts.some(isText)) {
      buffer[at] = NUMBER;
      at = buffer.writeDoubleLE(value, at + 1);
      continue;
    }
    const text = readText(memory(), value >>> 0);
    if (text) {
      at = putBytes(at, TEXT, text);
    } else {
      buffer[at++] = UNREADABLE;
      isReadable = false;
    }
  }
  buffer[at++] = offsets.length;
  for (const offset of offsets) at = buffer.writeUInt32LE(offset, at);
  length = at;
  return isReadable;
}

/**
 * @param {number} descriptor 1 or 2, which is the event's tag too
 * @param {Uint8Array} bytes
 */
export function recordPrint(descriptor, bytes) {
  if (length > BATCH_BYTES) flush();
  length = putBytes(length, descriptor, bytes);
}

export function recordCaught() {
  makeRoom(length, 1);
  buffer[length++] = CAUGHT;
}

export function flush() {
  reserveStack();
  reply({ kind: "running" });
}

/**
 * A string's length in bytes stands just before it.
 * @param {Buffer} memory
 * @param {number} address
 */
function readText(memory, address) {
  const size = address >= 4 && address <= memory.length ? memory.readUInt32LE(address - 4) : Infinity;
  return size <= MAX_TEXT_BYTES && address + size <= memory.length ? memory.subarray(address, address + size) : null;
}

/**
 * @param {number} at
 * @param {number} tag
 * @param {Uint8Array} bytes
 */
function putBytes(at, tag, bytes) {
  makeRoom(at, bytes.length + CALL_BYTES);
  buffer[at] = tag;
  buffer.set(bytes, buffer.writeUInt32LE(bytes.length, at + 1));
  return at + 5 + bytes.length;
}

/**
 * @param {number} at
 * @param {number} size
 */
function makeRoom(at, size) {
  if (at + size > buffer.length) buffer = Buffer.concat([buffer.subarray(0, at)], at + size);
}
