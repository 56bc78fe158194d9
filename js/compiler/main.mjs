// The compiler worker: runs the project's own asc on one request after another.

import { pathToFileURL } from "node:url";
import { receive, send } from "../channel.mjs";
import { settled } from "../user-code.mjs";
import { bundledSources } from "./bundled.mjs";
import { Compilation } from "./compilation.mjs";
import { binaryenOf } from "./coverage/instrumenter.mjs";
import { adoptEnvironment } from "./environment.mjs";
import { choosePositions } from "./positions.mjs";
import { reuseParsedSources } from "./reuse.mjs";
import { LoadedTransforms } from "./transforms/loaded.mjs";

const [compilerFolder] = process.argv.slice(2);
/** @param {string} name */
const load = (name) => import(pathToFileURL(`${compilerFolder}/dist/${name}.js`).href);

const asc = await load("asc");
const compiler = await load("assemblyscript");
const binaryen = await binaryenOf(compilerFolder);
const isBundled = bundledSources(asc);
/** @type {import("./compilation.mjs").Toolchain} */
const toolchain = {
  asc,
  compiler,
  binaryen,
  positions: choosePositions(compiler, isBundled),
  reuse: reuseParsedSources(compiler, isBundled),
  transforms: new LoadedTransforms(),
};

for (;;) {
  const { request, environment } = receive().message;
  if (environment) toolchain.transforms.unwatched(() => adoptEnvironment(environment));
  if (toolchain.transforms.isStaleFor(request)) {
    send(null);
    process.exit(0);
  }
  const build = new Compilation(toolchain, request).run();
  const { reply, bytes } = await settled(build, "a transform waits for a promise that nothing can settle");
  send({ ...reply, memory: process.memoryUsage.rss() }, bytes);
}
