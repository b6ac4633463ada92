const vscode = require("vscode");
const { joined } = require("../ui/text");
const { glance, summary } = require("./labels");

/** @typedef {import("./forecasts").Entry} Entry */

/** The side view of the saved cities. */
class CitiesView {
  #forecasts;
  #view;

  /** @param {import("./forecasts").Forecasts} forecasts */
  constructor(forecasts) {
    this.#forecasts = forecasts;
    this.onDidChangeTreeData = forecasts.onDidChange;
    this.#view = vscode.window.createTreeView("almanac.cities", { treeDataProvider: this });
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
      (other) => other.city.name === city.name && other.city.id !== city.id,
    );
    const weather = forecast && `${glance(forecast)} · ${forecast.current.description}`;
    return {
      id: String(city.id),
      label: joined([city.name, hasNamesake && (city.region ?? city.country)], ", "),
      description: joined([weather, forecast?.stale && "out of date", error && "no forecast"]),
      tooltip: summary(entry),
      iconPath: new vscode.ThemeIcon(error || forecast?.stale ? "warning" : "location"),
      contextValue: "city",
      command: {
        command: "almanac.showCity",
        title: "Show Weather",
        arguments: [{ city, preserveFocus: true }],
      },
    };
  }

  dispose() {
    this.#view.dispose();
  }
}

module.exports = { CitiesView };
