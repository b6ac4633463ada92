const vscode = require("vscode");
const { joined, literal } = require("../ui/text");
const { glance, summary } = require("./labels");

/**
 * Shows the first city's weather in the status bar.
 * @param {import("./forecasts").Forecasts} forecasts
 */
function weatherStatus(forecasts) {
  const item = vscode.window.createStatusBarItem("weather", vscode.StatusBarAlignment.Right);
  item.name = "Almanac Weather";

  function update() {
    const entry = forecasts.entries.at(0);
    if (!entry?.forecast && !entry?.error) return item.hide();
    const { city, forecast } = entry;
    const weather = forecast ? glance(forecast) : "$(warning)";
    item.text = joined([weather, literal(city.name), forecast?.stale && "$(history)"], " ");
    item.tooltip = summary(entry);
    item.command = { command: "almanac.showCity", title: "Show Weather", arguments: [{ city }] };
    item.show();
  }

  return vscode.Disposable.from(item, forecasts.onDidChange(update));
}

module.exports = { weatherStatus };
