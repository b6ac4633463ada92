const vscode = require("vscode");
const { attempt } = require("../ui/alerts");
const { joined } = require("../ui/text");
const { ageOf, glance, isUnchecked, nameOf, summary } = require("./labels");

/** @typedef {import("./forecasts").Entry} Entry */

const DRAGGED_CITY = "application/vnd.code.tree.almanac.cities";

/** The side view of the saved cities, which dragging puts in order. */
class CitiesView {
  dragMimeTypes = [DRAGGED_CITY];
  dropMimeTypes = [DRAGGED_CITY];
  #server;
  #forecasts;
  #view;

  /**
   * @param {import("../server/server").Server} server
   * @param {import("./forecasts").Forecasts} forecasts
   */
  constructor(server, forecasts) {
    this.#server = server;
    this.#forecasts = forecasts;
    this.onDidChangeTreeData = forecasts.onDidChange;
    this.#view = vscode.window.createTreeView("almanac.cities", {
      treeDataProvider: this,
      dragAndDropController: this,
    });
  }

  getChildren() {
    return this.#forecasts.listed();
  }

  /**
   * @param {Entry} entry
   * @returns {vscode.TreeItem}
   */
  getTreeItem(entry) {
    const { city, forecast, error } = entry;
    const hasNamesake = this.#forecasts.entries.some(
      (other) => nameOf(other.city) === nameOf(city) && other.city.id !== city.id,
    );
    const weather = forecast && joined([glance(forecast), forecast.now?.description]);
    const warning = forecast?.alerts?.items.at(0)?.event;
    const unchecked = forecast && isUnchecked(entry) && "warnings not checked";
    const trouble = [ageOf(forecast), unchecked, error && "no forecast"];
    return {
      id: String(city.id),
      label: joined([nameOf(city), hasNamesake && (city.region ?? city.country)], ", "),
      description: joined([weather, warning, ...trouble]),
      tooltip: summary(entry),
      iconPath: warning
        ? new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground"))
        : new vscode.ThemeIcon(trouble.some(Boolean) ? "warning" : "location"),
      contextValue: "city",
      command: {
        command: "almanac.showCity",
        title: "Show Weather",
        arguments: [{ city, preserveFocus: true }],
      },
    };
  }

  /**
   * @param {readonly Entry[]} entries
   * @param {vscode.DataTransfer} transfer
   */
  handleDrag(entries, transfer) {
    transfer.set(DRAGGED_CITY, new vscode.DataTransferItem(entries[0].city.id));
  }

  /**
   * @param {Entry | undefined} target None below the last row.
   * @param {vscode.DataTransfer} transfer
   */
  async handleDrop(target, transfer) {
    const city = transfer.get(DRAGGED_CITY)?.value;
    if (typeof city !== "number") return;
    const ids = this.#forecasts.entries.map((entry) => entry.city.id);
    const position = target ? ids.indexOf(target.city.id) + 1 : ids.length;
    await attempt(() => this.#server.call("updateCity", { city, position }));
  }

  dispose() {
    this.#view.dispose();
  }
}

module.exports = { CitiesView };
