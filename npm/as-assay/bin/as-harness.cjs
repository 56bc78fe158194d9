#!/usr/bin/env node
require("../launch.cjs")(["as-harness"]);
