// Carries out assay's orders, between calls and from inside an import alike.

import { receive, send } from "../channel.mjs";
import { reply, reserveStack } from "./events.mjs";
import { halt } from "./traps.mjs";

/** @typedef {import("./guest.mjs").Guest} Guest */
/** @typedef {import("./protocol.js").Order} Order */

/**
 * Goes on until an order comes that is not for the instance, and returns that.
 * @param {Guest} guest
 * @returns {{ order: Order, bytes: Buffer }}
 */
export function obey(guest) {
  for (;;) {
    const { message, bytes } = receive();
    for (const order of /** @type {Order[]} */ (message)) {
      switch (order.op) {
        case "call":
          reply(guest.call(order));
          break;
        case "global":
          reply(guest.global(order.export));
          break;
        case "read":
          send({ kind: "data" }, [guest.bytes().subarray(order.address, order.address + order.length)]);
          break;
        case "write": {
          const fits = order.address + bytes.length <= guest.bytes().length;
          if (fits) guest.bytes().set(bytes, order.address);
          reply({ kind: "done", value: Number(fits) });
          break;
        }
        case "startClock":
          guest.deadline = performance.now() + order.milliseconds;
          break;
        case "save":
        case "restore":
        case "forget":
          guest[order.op](order.state);
          break;
        default:
          return { order, bytes };
      }
    }
  }
}

/**
 * Waits for the host's answer to the latest event, which `record` adds.
 * @param {Guest} guest
 * @param {() => void} [record]
 */
export function askHost(guest, record) {
  reserveStack();
  record?.();
  reply({ kind: "waiting", stackPointer: guest.stackPointer.value });
  const { order, bytes } = obey(guest);
  if (order.op === "stop") throw halt("stopped");
  return bytes.readDoubleLE();
}
