const vscode = require("vscode");
const { counted, dateAndTime } = require("../ui/text");
const { countsText } = require("./syncHtml");

/**
 * Shows how sync stands in the status bar, once it is set up.
 * @param {import("./syncing").Syncing} syncing
 */
function syncStatusItem(syncing) {
  const item = vscode.window.createStatusBarItem("sync", vscode.StatusBarAlignment.Right);
  item.name = "Almanac Sync";
  item.command = { command: "almanac.showSync", title: "Show Sync" };
  const subscription = syncing.onDidChange(() => {
    const { status, error, isRunning } = syncing;
    if (!status?.remote) return item.hide();
    const { paused, conflictsTotal, syncedAt } = status;
    const unsent = countsText(status.unsent);
    const trouble =
      (paused && "Sync paused") ||
      (error && "Not synced") ||
      (conflictsTotal > 0 && counted(conflictsTotal, "conflict"));
    if (isRunning) item.text = "$(sync~spin) Syncing";
    else if (trouble) item.text = `$(warning) ${trouble}`;
    else item.text = unsent ? "$(cloud-upload) To send" : "$(check) Synced";
    const time = syncedAt ? `Almanac last synced ${dateAndTime(syncedAt)}.` : "";
    item.tooltip = [error, unsent && `To send: ${unsent}.`, time].filter(Boolean).join("\n");
    return item.show();
  });
  return vscode.Disposable.from(item, subscription);
}

module.exports = { syncStatusItem };
