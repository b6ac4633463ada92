const vscode = require("vscode");
const { counted } = require("../ui/text");

/**
 * @param {import("../server/server").Server} server
 * @param {number[]} ids
 */
async function copyReferences(server, ids) {
  const style = String(vscode.workspace.getConfiguration("almanac").get("referenceStyle") ?? "");
  const { text, count } = await server.read("formatReferences", { ids, style: style || null });
  await vscode.env.clipboard.writeText(text.trim());
  vscode.window.setStatusBarMessage(`Copied ${counted(count, "reference")}`, 3000);
}

module.exports = { copyReferences };
