#!/usr/bin/env node
// Presents the npm build of solc as the native compiler that forge expects.
const fs = require("node:fs");
const solc = require("../interop/node_modules/solc");

if (process.argv.includes("--version")) {
  console.log(`solc, the solidity compiler commandline interface\nVersion: ${solc.version()}`);
} else {
  process.stdout.write(solc.compile(fs.readFileSync(0, "utf8")));
}
