// Runs one custom reporter: loads it, replays each finished file to it, and tells assay how that went.

import { Writable } from "node:stream";
import { receive, send } from "../channel.mjs";
import { importFromProject, redirect } from "../redirect.mjs";
import { describeError, settled } from "../user-code.mjs";
import { isReporter, replay } from "./replay.mjs";
import { createContext } from "./tree.mjs";

/** How long work that a reporter left pending may go on after the last file. */
const LINGER_MS = 3000;

/** @type {{ name: string, terminal: boolean }} */
const { name, terminal } = receive().message;
forward("stdout");
forward("stderr");
process.on("uncaughtException", fail);

await redirect({ "@as-pect/core": new URL("./core.mjs", import.meta.url).href });
const reporter = (await importFromProject(name)).default;
if (!isReporter(reporter)) {
  fail("its default export must be a reporter object, such as `export default new MyReporter()`");
}
reporter.stdout = process.stdout;
reporter.stderr = process.stderr;

for (let file = next(); file; file = next()) {
  replay(reporter, createContext(file));
  await settled(reporter.onFlush?.(), "the promise of its onFlush can never settle");
}

// No callback marks the end of a run, so reporters use these events of the process. Ours comes after theirs.
process.on("exit", (code) => send(code === 0 ? "Done" : { Failed: `it set the exit code ${code}` }));
setTimeout(() => process.exit(), LINGER_MS).unref();

/** @returns {import("./tree.mjs").FileData | null} */
function next() {
  send("Done");
  return receive().message;
}

/**
 * Sends a standard stream through assay, which keeps it in order with what the other reporters print.
 * @param {"stdout" | "stderr"} stream
 */
function forward(stream) {
  const writable = new Writable({
    write(bytes, _encoding, done) {
      send({ Write: stream }, [bytes]);
      done();
    },
  });
  Object.defineProperty(process, stream, { value: Object.assign(writable, { isTTY: terminal }) });
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function fail(error) {
  send({ Failed: describeError(error) });
  process.exit(1);
}
