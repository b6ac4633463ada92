// The editor's features for citations. The language server answers each.

const vscode = require("vscode");
const { attempt, messageOf } = require("../ui/alerts");
const { DOCUMENTS } = require("./languageClient");
const protocol = require("./protocol");

const TRIGGERS = ["@", "{", ",", "<"];

/**
 * @param {import("./languageClient").LanguageClient} client
 * @param {{appendLine(line: string): void}} log
 */
function registerCitations(client, log) {
  /**
   * The editor asks as the user types, so a failure is logged and not shown.
   * @param {string} feature
   * @param {vscode.TextDocument} document
   * @param {object} params
   * @param {vscode.CancellationToken} token
   */
  async function ask(feature, document, params, token) {
    const textDocument = protocol.identify(document);
    try {
      return await client.request(`textDocument/${feature}`, { textDocument, ...params }, token);
    } catch (error) {
      if (!token.isCancellationRequested) log.appendLine(`No ${feature}: ${messageOf(error)}`);
      return null;
    }
  }

  const { fromPosition, ADD_AND_CITE } = protocol;
  const at = (/** @type {vscode.Position} */ position) => ({ position: fromPosition(position) });
  const { languages } = vscode;
  return vscode.Disposable.from(
    languages.registerCompletionItemProvider(
      DOCUMENTS,
      {
        async provideCompletionItems(document, position, token) {
          const list = await ask("completion", document, at(position), token);
          return list && protocol.toCompletions(list);
        },
      },
      ...TRIGGERS,
    ),
    languages.registerHoverProvider(DOCUMENTS, {
      async provideHover(document, position, token) {
        const hover = await ask("hover", document, at(position), token);
        return hover && protocol.toHover(hover);
      },
    }),
    languages.registerCodeActionsProvider(DOCUMENTS, {
      async provideCodeActions(document, { start, end }, _, token) {
        const range = { start: fromPosition(start), end: fromPosition(end) };
        const actions = await ask("codeAction", document, { range, context: {} }, token);
        return actions?.map(protocol.toCodeAction);
      },
    }),
    vscode.commands.registerCommand(ADD_AND_CITE, (place) => {
      const progress = { location: vscode.ProgressLocation.Window, title: "Adding the book" };
      const params = { command: ADD_AND_CITE, arguments: [place] };
      const request = () => client.request("workspace/executeCommand", params);
      return attempt(() => vscode.window.withProgress(progress, request));
    }),
  );
}

module.exports = { registerCitations };
