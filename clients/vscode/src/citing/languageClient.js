// A client for `almanac --lsp`. vscode-languageclient would bring npm and a bundler to an extension
// that has neither, for the dozen messages that this server knows.

const vscode = require("vscode");
const { Connection } = require("../server/connection");
const { Crashes } = require("../server/crashes");
const { keyVariables } = require("../server/keys");
const { configuredProgram } = require("../server/program");
const { inform, warn } = require("../ui/alerts");
const { identify, toDiagnostic, toWorkspaceEdit } = require("./protocol");

const LANGUAGES = ["markdown", "quarto", "rmd", "latex", "tex", "typst", "org"];
/** VS Code by itself does not know these as languages. */
const FILES = "**/*.{typ,qmd,org}";
/** Not the old versions that Git and other providers serve. */
const DOCUMENTS = ["file", "untitled"].flatMap((scheme) => [
  ...LANGUAGES.map((language) => ({ scheme, language })),
  { scheme, pattern: FILES },
]);
const CAPABILITIES = {
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    publishDiagnostics: { versionSupport: true },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor.rewrite"] } },
      isPreferredSupport: true,
    },
  },
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
};

/** Runs the language server once a document that can cite is open, and keeps it told of them. */
class LanguageClient {
  /** @type {Promise<Connection | undefined> | undefined} */
  #ready;
  /** @type {Connection | undefined} Once it has been told of the open documents. */
  #connection;
  #crashes = new Crashes();
  #diagnostics = vscode.languages.createDiagnosticCollection("almanac");
  #secrets;
  #log;
  #subscriptions;

  /**
   * @param {vscode.SecretStorage} secrets
   * @param {{appendLine(line: string): void}} log
   */
  constructor(secrets, log) {
    this.#secrets = secrets;
    this.#log = log;
    const { workspace } = vscode;
    const sections = ["almanac.server", "almanac.citations", "almanac.keepBibliography"];
    this.#subscriptions = vscode.Disposable.from(
      this.#diagnostics,
      workspace.onDidOpenTextDocument((document) => this.#open(document)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length === 0) return;
        this.#tell("didChange", document, () => ({
          textDocument: { ...identify(document), version: document.version },
          contentChanges: [{ text: document.getText() }],
        }));
      }),
      workspace.onDidSaveTextDocument((document) => this.#tell("didSave", document)),
      workspace.onDidCloseTextDocument((document) => this.#tell("didClose", document)),
      workspace.onDidChangeConfiguration((event) => {
        if (sections.some((section) => event.affectsConfiguration(section))) this.restart();
      }),
      secrets.onDidChange(() => this.restart()),
    );
    this.restart();
  }

  /**
   * Resolves to null while there is no server.
   * @param {string} method
   * @param {object} params
   * @param {vscode.CancellationToken} [token]
   */
  async request(method, params, token) {
    await this.#ready;
    return (await this.#connection?.call(method, params, { token })) ?? null;
  }

  restart() {
    this.#stop();
    for (const document of vscode.workspace.textDocuments) this.#open(document);
  }

  dispose() {
    this.#stop();
    this.#subscriptions.dispose();
  }

  /** It finishes a bibliography that it is writing. */
  #stop() {
    this.#connection?.finish();
    this.#connection = this.#ready = undefined;
    this.#diagnostics.clear();
  }

  /** @param {vscode.TextDocument} document */
  #open(document) {
    const isOn = vscode.workspace.getConfiguration("almanac.citations").get("enabled");
    if (isOn && canCite(document)) this.#ready ??= this.#start();
    const { languageId, version } = document;
    this.#tell("didOpen", document, () => ({
      textDocument: { ...identify(document), languageId, version, text: document.getText() },
    }));
  }

  /**
   * @param {string} event
   * @param {vscode.TextDocument} document
   * @param {() => object} params
   */
  #tell(event, document, params = () => ({ textDocument: identify(document) })) {
    // A document is also closed when its language changes, by which time it may not match.
    if (event !== "didClose" && !canCite(document)) return;
    this.#connection?.notify(`textDocument/${event}`, params());
  }

  /** Someone who only opened a README gets no alert about a program, so failures go to the log. */
  #start() {
    /** @type {Promise<Connection | undefined>} */
    const ready = this.#connect().then(
      (connection) => {
        if (ready !== this.#ready) return void connection.finish();
        this.#connection = connection;
        for (const document of vscode.workspace.textDocuments) this.#open(document);
        return connection;
      },
      (error) => void this.#log.appendLine(`No citations: ${error.message}`),
    );
    return ready;
  }

  async #connect() {
    const { path, args } = configuredProgram();
    const env = { ...process.env, ...(await keyVariables(this.#secrets)) };
    /** @type {import("../server/connection").Listener} */
    const listener = {
      onMessage: (method, params) =>
        connection === this.#connection && this.#receive(method, params),
      onLog: (line) => this.#log.appendLine(line),
      onExit: (cause) => {
        if (connection !== this.#connection) return;
        this.#log.appendLine(`The language server stopped. ${cause}`);
        if (this.#crashes.add()) return this.restart();
        this.#connection = undefined;
        this.#diagnostics.clear();
        warn(`Almanac's citations keep stopping. ${cause}`, { "Try Again": () => this.restart() });
      },
    };
    const connection = new Connection({ path, args: [...args, "--lsp"], env }, listener);
    const keepBibliography = vscode.workspace.getConfiguration("almanac").get("keepBibliography");
    await connection.call("initialize", {
      processId: process.pid,
      capabilities: CAPABILITIES,
      initializationOptions: { keepBibliography },
    });
    connection.notify("initialized", {});
    return connection;
  }

  /**
   * @param {string} method
   * @param {any} params
   */
  #receive(method, params) {
    switch (method) {
      case "textDocument/publishDiagnostics": {
        const diagnostics = params.diagnostics.map(toDiagnostic);
        return this.#diagnostics.set(vscode.Uri.parse(params.uri), diagnostics);
      }
      case "window/showMessage":
        return (params.type <= 2 ? warn : inform)(params.message);
      case "workspace/applyEdit":
        return applyEdit(params.edit);
      default:
        throw new Error("This client has no such method.");
    }
  }
}

/** @param {vscode.TextDocument} document */
function canCite(document) {
  return vscode.languages.match(DOCUMENTS, document) > 0;
}

/**
 * An edit for a text that has since changed would land in the wrong place.
 * @param {LSP.WorkspaceEdit} edit
 */
async function applyEdit(edit) {
  const isCurrent = (edit.documentChanges ?? []).every(({ textDocument: { uri, version } }) =>
    vscode.workspace.textDocuments.some(
      (document) => identify(document).uri === uri && document.version === version,
    ),
  );
  return { applied: isCurrent && (await vscode.workspace.applyEdit(toWorkspaceEdit(edit))) };
}

module.exports = { DOCUMENTS, LanguageClient };
