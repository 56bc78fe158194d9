// Runs a custom harness: loads its module, gives it each spec file's bytes, and sends assay what it returns.

import { receive, send } from "../channel.mjs";
import { describeError, settled } from "../user-code.mjs";
import { forgetModules } from "./bridge.mjs";
import { load } from "./load.mjs";

process.on("uncaughtException", fail);

/** @type {{ selector: string, flags: string[] }} */
const { selector, flags } = receive().message;
const { name, runtime } = await settled(load(selector), "loading it can never finish");
runtime.mutateCompilerArguments?.(flags);
send({ Loaded: { name, flags: flags.map(String) } });

for (let { message, bytes } = receive(); message; { message, bytes } = receive()) {
  forgetModules();
  try {
    // A copy has a buffer of its own, for a harness that takes `bytes.buffer`.
    send({ Finished: (await settled(run(new Uint8Array(bytes), message), "start() can never finish")) ?? null });
  } catch (error) {
    send({ Failed: describeError(error) });
  }
}
process.exit();

/**
 * @param {Uint8Array} bytes
 * @param {object} options
 */
async function run(bytes, options) {
  const harness = await runtime.createHarness(bytes, options);
  try {
    return await harness.start();
  } finally {
    await harness?.close?.();
  }
}

/** @param {unknown} error */
function fail(error) {
  send({ Crashed: describeError(error) });
  process.exit(1);
}
