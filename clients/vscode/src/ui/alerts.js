const vscode = require("vscode");
const { ServerError } = require("../server/connection");
const { literal } = require("./text");

/** A failure that the user has been told of already. */
class Reported extends Error {
  constructor() {
    super("Almanac is not running.");
  }
}

/**
 * @param {unknown} error
 * @param {Almanac.ErrorKind} kind
 * @returns {error is ServerError & {kind: Almanac.ErrorKind}}
 */
function isKind(error, kind) {
  return error instanceof ServerError && error.kind === kind;
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Runs an action and shows its failure, if any. Resolves to whether it succeeded.
 * @param {() => unknown} action
 */
async function attempt(action) {
  try {
    await action();
    return true;
  } catch (error) {
    if (error instanceof Reported || isKind(error, "cancelled")) return false;
    alertWithCommands(
      messageOf(error),
      isKind(error, "apiKey") ? { "Set API Key…": "almanac.setApiKey" } : {},
    );
    return false;
  }
}

/**
 * Runs one of this extension's commands, which shows its own failure.
 * @param {string} name
 * @param {unknown} [argument]
 */
function runCommand(name, argument) {
  return vscode.commands.executeCommand(`almanac.${name}`, argument);
}

/**
 * @param {string} message
 * @param {Record<string, string>} commands By the label of their button.
 */
async function alertWithCommands(message, commands) {
  // With no button at all, VS Code would cut the message off after one line.
  const labels = Object.keys(commands).length > 0 ? Object.keys(commands) : ["Close"];
  const label = await vscode.window.showErrorMessage(literal(message), ...labels);
  if (label && commands[label]) await vscode.commands.executeCommand(commands[label]);
}

/**
 * Returns at once, since a notification may go unanswered for ever.
 * @param {"showInformationMessage" | "showWarningMessage"} kind
 * @param {string} message
 * @param {Record<string, () => unknown>} actions By the label of their button.
 */
function notify(kind, message, actions = {}) {
  vscode.window[kind](literal(message), ...Object.keys(actions)).then(
    (label) => label !== undefined && attempt(actions[label]),
  );
}

const inform = notify.bind(undefined, "showInformationMessage");
const warn = notify.bind(undefined, "showWarningMessage");

module.exports = {
  Reported,
  alertWithCommands,
  attempt,
  inform,
  isKind,
  messageOf,
  runCommand,
  warn,
};
