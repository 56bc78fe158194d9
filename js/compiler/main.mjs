// The compiler worker: runs the project's own asc on one request after another.

import { pathToFileURL } from "node:url";
import { receive, send } from "../channel.mjs";
import { Compilation } from "./compilation.mjs";
import { reuseParsedSources } from "./reuse.mjs";

const [compilerFolder] = process.argv.slice(2);
/** @param {string} name */
const load = (name) => import(pathToFileURL(`${compilerFolder}/dist/${name}.js`).href);

/** @type {import("./compilation.mjs").Toolchain} */
const toolchain = { asc: await load("asc"), compiler: await load("assemblyscript") };
const reuse = reuseParsedSources(toolchain.compiler);

for (;;) {
  const { reply, bytes } = await new Compilation(toolchain, reuse, receive().message).run();
  send(reply, bytes);
}
