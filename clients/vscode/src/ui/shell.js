const { randomUUID } = require("node:crypto");
const vscode = require("vscode");
const { html } = require("./html");

/**
 * The empty document of a page. Its policy allows no network, no inline style, and no script but
 * this one and its imports.
 * @param {vscode.Webview} webview
 * @param {vscode.Uri} media
 * @param {string} styleSheet
 * @param {string} script
 */
function shellHtml(webview, media, styleSheet, script) {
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
    webview.asWebviewUri(vscode.Uri.joinPath(media, file)).toString();
  return html`<!DOCTYPE html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <link rel="stylesheet" href="${address("page.css")}">
        <link rel="stylesheet" href="${address(styleSheet)}">
      </head>
      <body>
        <main></main>
        <script type="module" nonce="${nonce}" src="${address(script)}"></script>
      </body>
    </html>`;
}

module.exports = { shellHtml };
