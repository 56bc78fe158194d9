// The compiler worker: runs the project's own asc on one request after another.

import { receive, send } from "../channel.mjs";
import { settled } from "../user-code.mjs";
import { bundledSources } from "./bundled.mjs";
import { Compilation } from "./compilation.mjs";
import { adoptEnvironment } from "./environment.mjs";
import { loadCompiler } from "./load.mjs";
import { prepareForMocks } from "./mocking.mjs";
import { choosePositions } from "./positions.mjs";
import { reuseParsedSources } from "./reuse.mjs";
import { LoadedTransforms } from "./transforms/loaded.mjs";
import { watchForUnusedExpectations } from "./unused-expectations.mjs";

// For Node 20's V8, which optimises so eagerly that it takes a core from the run and is done too late.
// Node refuses to start with a flag that it does not know, so these are not among its arguments.
if (process.versions.v8.startsWith("11.")) {
  (await import("node:v8")).setFlagsFromString("--interrupt-budget=600000 --wasm-lazy-validation");
}

const [compilerFolder, extraCertificates] = process.argv.slice(2);
const { asc, compiler, binaryen } = await loadCompiler(compilerFolder);
prepareForMocks(compiler);
const isBundled = bundledSources(asc);
/** @type {import("./compilation.mjs").Toolchain} */
const toolchain = {
  asc,
  compiler,
  binaryen,
  positions: choosePositions(compiler, isBundled),
  reuse: reuseParsedSources(compiler, isBundled),
  transforms: new LoadedTransforms(compiler, compilerFolder, extraCertificates),
  unusedExpectations: watchForUnusedExpectations(compiler),
};

for (;;) {
  const { request, environment } = receive().message;
  if (environment) toolchain.transforms.unwatched(() => adoptEnvironment(environment));
  if (toolchain.transforms.isStaleFor(request)) {
    send(null);
    process.exit(0);
  }
  toolchain.transforms.prepareFor(request);
  const build = new Compilation(toolchain, request).run();
  const { reply, bytes } = await settled(build, "a transform waits for a promise that nothing can settle");
  send({ ...reply, memory: process.memoryUsage.rss(), node: process.execPath }, bytes);
}
