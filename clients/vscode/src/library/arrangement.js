// The setting that says how the Library view lists books.

const vscode = require("vscode");

/** @typedef {"title" | "author" | "tag" | "status" | "series"} Arrangement */

/** @type {(vscode.QuickPickItem & {value: Arrangement})[]} */
const ARRANGEMENTS = [
  { value: "title", label: "By Title" },
  { value: "author", label: "By Author" },
  { value: "tag", label: "By Tag", detail: "A section for each tag, with favourites first" },
  { value: "status", label: "By Status" },
  { value: "series", label: "By Series" },
];

function arrangement() {
  const saved = vscode.workspace.getConfiguration("almanac.library").get("arrangement");
  return ARRANGEMENTS.find(({ value }) => value === saved)?.value ?? "title";
}

async function arrangeLibrary() {
  const choice = await vscode.window.showQuickPick(
    ARRANGEMENTS.map((item) => ({
      ...item,
      description: item.value === arrangement() ? "current" : "",
    })),
    { title: "Arrange Library" },
  );
  if (!choice) return;
  const settings = vscode.workspace.getConfiguration("almanac.library");
  await settings.update("arrangement", choice.value, vscode.ConfigurationTarget.Global);
}

module.exports = { arrangeLibrary, arrangement };
