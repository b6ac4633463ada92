// Prints the program that an installed extension would start, with every setting left alone.
const Module = require("node:module");

const load = Module._load;
const editor = { workspace: { getConfiguration: () => ({ get: () => undefined }) } };
Module._load = (name, ...rest) => (name === "vscode" ? editor : load(name, ...rest));

console.log(require(`${process.argv[2]}/src/server/program`).configuredProgram().path);
