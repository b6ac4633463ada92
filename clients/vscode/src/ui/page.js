const { randomUUID } = require("node:crypto");
const vscode = require("vscode");
const { attempt } = require("./alerts");
const { html } = require("./html");

/**
 * @typedef {object} Content
 * @property {string} subject What it is about. A click meant for another subject is dropped.
 * @property {string} title
 * @property {import("./html").Markup} body
 * @property {Record<string, (values: Record<string, string>) => unknown>} [actions] By the
 *   `data-action` of a button, which passes its other data, or of a form, which adds its fields.
 */

/** An editor tab that shows HTML made here; media/page.js is its other half. */
class Page {
  /** @type {vscode.WebviewPanel | undefined} */
  #panel;
  /** @type {Content | undefined} */
  #content;
  #media;
  #name;

  /**
   * @param {vscode.Uri} extensionUri
   * @param {string} name Of its style sheet in the media folder.
   */
  constructor(extensionUri, name) {
    this.#media = vscode.Uri.joinPath(extensionUri, "media");
    this.#name = name;
  }

  get isOpen() {
    return this.#panel !== undefined;
  }

  get isActive() {
    return this.#panel?.active ?? false;
  }

  /** @param {Content} content */
  show(content, { preserveFocus = false } = {}) {
    if (this.#panel) this.#panel.reveal(undefined, preserveFocus);
    else this.#panel = this.#createPanel(content.title, preserveFocus);
    this.update(content);
  }

  /**
   * Does nothing once the user has closed the tab.
   * @param {Content} content
   */
  update(content) {
    if (!this.#panel) return;
    this.#content = content;
    this.#panel.title = content.title;
    this.#panel.webview.postMessage({ subject: content.subject, body: content.body.source });
  }

  close() {
    this.#panel?.dispose();
  }

  /**
   * @param {string} title
   * @param {boolean} preserveFocus
   */
  #createPanel(title, preserveFocus) {
    const panel = vscode.window.createWebviewPanel(
      `almanac.${this.#name}`,
      title,
      { viewColumn: vscode.ViewColumn.Active, preserveFocus },
      { enableScripts: true, enableFindWidget: true, localResourceRoots: [this.#media] },
    );
    panel.iconPath = vscode.Uri.joinPath(this.#media, "almanac.svg");
    panel.webview.onDidReceiveMessage((message) => this.#receive(message));
    panel.onDidDispose(() => {
      this.#panel = undefined;
      this.#content = undefined;
    });
    panel.webview.html = this.#shell(panel.webview).source;
    return panel;
  }

  /** @param {PageRequest} request */
  async #receive({ subject, action, values, form }) {
    const content = this.#content;
    if (!content) return;
    if (action === "load") return this.update(content);
    const run = subject === content.subject ? content.actions?.[action] : undefined;
    const succeeded = run !== undefined && (await attempt(() => run(values)));
    if (form) this.#panel?.webview.postMessage({ form, succeeded });
  }

  /** @param {vscode.Webview} webview */
  #shell(webview) {
    const nonce = randomUUID();
    const policy = [
      "default-src 'none'",
      "base-uri 'none'",
      "form-action 'none'",
      "img-src data:",
      `style-src ${webview.cspSource}`,
      `script-src 'nonce-${nonce}'`,
    ];
    const address = (/** @type {string} */ file) =>
      webview.asWebviewUri(vscode.Uri.joinPath(this.#media, file)).toString();
    return html`<!DOCTYPE html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
          <meta name="viewport" content="width=device-width, initial-scale=1">
          <link rel="stylesheet" href="${address("page.css")}">
          <link rel="stylesheet" href="${address(`${this.#name}.css`)}">
        </head>
        <body>
          <main></main>
          <script nonce="${nonce}" src="${address("page.js")}"></script>
        </body>
      </html>`;
  }
}

module.exports = { Page };
