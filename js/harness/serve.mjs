// Runs one instance after another, until assay closes the channel.

import { flush, recordPrint, reply } from "./events.mjs";
import { Guest, refusal } from "./guest.mjs";
import { instantiate } from "./instantiate.mjs";
import { obey } from "./orders.mjs";
import { divertPrinting } from "./printing.mjs";
import { describe } from "./traps.mjs";

/** @param {Record<string, any>} config */
export async function serve(config) {
  reply({ kind: "ready" });
  // Sent at once, since it may be the last thing before an import hangs or the process dies.
  divertPrinting((descriptor, bytes) => {
    recordPrint(descriptor, bytes);
    flush();
  });
  /** @type {unknown[]} */
  const strays = [];
  process.on("uncaughtException", (error) => strays.push(error));
  let guest = new Guest();
  for (;;) {
    const { order, bytes } = obey(guest);
    if (order.op === "finish") {
      // While the guest is being called, no promise or timer gets a turn.
      await new Promise((resolve) => setTimeout(resolve));
      reply(strays.length > 0 ? refusal(describe(strays.splice(0)[0])) : { kind: "done", value: 0 });
      continue;
    }
    if (order.op !== "instantiate") throw new Error(`no guest waits for the order ${order.op}`);
    guest.onClose?.();
    guest = new Guest();
    try {
      await unlessStalled(instantiate(guest, order, new Uint8Array(bytes), config));
      reply({ kind: "done", value: 0 });
    } catch (error) {
      reply(refusal(describe(error)));
    }
  }
}

/**
 * Node would exit without a word on a promise that nothing can settle any more.
 * @param {Promise<void>} promise
 */
function unlessStalled(promise) {
  return new Promise((resolve, reject) => {
    const giveUp = () => setImmediate(reject, new Error("the config's `instantiate` or `imports` never finished"));
    process.once("beforeExit", giveUp);
    promise.finally(() => process.off("beforeExit", giveUp)).then(resolve, reject);
  });
}
