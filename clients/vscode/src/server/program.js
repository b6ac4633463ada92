// Where the `almanac` program is, and what to say when it does not run.

const { existsSync } = require("node:fs");
const { homedir } = require("node:os");
const { join } = require("node:path");
const vscode = require("vscode");
const { alertWithCommands } = require("../ui/alerts");
const { chooseFile } = require("../ui/dialogs");

// Only the package for a platform has it.
const BUNDLED = join(__dirname, "../../server/bin/almanac");

/** Both settings have machine scope, so VS Code ignores a workspace's values. */
function configuredProgram() {
  const settings = vscode.workspace.getConfiguration("almanac.server");
  const args = settings.get("arguments");
  const path = String(settings.get("path") ?? "").trim() || "almanac";
  return {
    path: path === "almanac" && existsSync(BUNDLED) ? BUNDLED : expandHome(path),
    args: Array.isArray(args) ? args.map((argument) => expandHome(String(argument))) : [],
  };
}

/** @param {string} path */
function expandHome(path) {
  return path.startsWith("~/") ? homedir() + path.slice(1) : path;
}

async function locateProgram() {
  const path = await chooseFile("Locate the almanac Program");
  if (!path) return;
  const settings = vscode.workspace.getConfiguration("almanac.server");
  await settings.update("path", path, vscode.ConfigurationTarget.Global);
}

/** @param {string} path */
function explainMissing(path) {
  const place = path.includes("/") ? `at ${path}` : `named "${path}" on your PATH`;
  return alertWithCommands(
    `Almanac needs its server, and there is no program ${place}. ` +
      "Install it, or show where it is.",
    { "Locate Program…": "almanac.locateProgram", "Try Again": "almanac.restart" },
  );
}

/** @param {string} message */
function explainFailure(message) {
  return alertWithCommands(message, {
    "Try Again": "almanac.restart",
    "Show Log": "almanac.showLog",
  });
}

module.exports = { configuredProgram, explainFailure, explainMissing, locateProgram };
