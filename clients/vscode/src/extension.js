const vscode = require("vscode");
const { activateBooks, activateLibrary } = require("./books/activate");
const { registerCitations } = require("./citing/features");
const { LanguageClient } = require("./citing/languageClient");
const { setApiKey } = require("./server/keys");
const { locateProgram } = require("./server/program");
const { Server } = require("./server/server");
const { activateSync } = require("./sync/activate");
const { attempt } = require("./ui/alerts");
const { activateWeather } = require("./weather/activate");

/** @typedef {(name: string, action: (argument: any) => unknown) => void} Register */

/**
 * The first request starts the server, and only sync makes one unasked.
 * @param {vscode.ExtensionContext} context
 */
function activate(context) {
  const server = new Server(context.secrets);
  const citations = new LanguageClient(context.secrets, server.log);

  /** @type {Register} */
  const command = (name, action) => {
    const run = (/** @type {unknown} */ argument) => attempt(() => action(argument));
    context.subscriptions.push(vscode.commands.registerCommand(`almanac.${name}`, run));
  };

  /** @type {Register} */
  const serverCommand = (name, action) =>
    command(name, (argument) => {
      server.allowRetry();
      return action(argument);
    });

  context.subscriptions.push(citations, registerCitations(citations, server.log), server);
  command("setApiKey", () => setApiKey(context.secrets));
  command("locateProgram", locateProgram);
  command("restart", () => {
    server.restart();
    citations.restart();
  });
  command("showLog", () => server.log.show());
  activateBooks(context, server, serverCommand);
  activateLibrary(context, server, serverCommand);
  activateSync(context, server, serverCommand);
  activateWeather(context, server, serverCommand);
}

module.exports = { activate };
