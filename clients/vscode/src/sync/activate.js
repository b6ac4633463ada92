const { syncStatusItem } = require("./statusItem");
const { SyncPage } = require("./syncPage");
const { Syncing } = require("./syncing");

/**
 * @param {import("vscode").ExtensionContext} context
 * @param {import("../server/server").Server} server
 * @param {import("../extension").Register} command
 */
function activateSync(context, server, command) {
  const syncing = new Syncing(server, context.globalState);
  const page = new SyncPage(context, server, syncing);
  context.subscriptions.push(syncing, page, syncStatusItem(syncing));
  command("showSync", () => page.show());
  command("sync", () => page.sync());
}

module.exports = { activateSync };
