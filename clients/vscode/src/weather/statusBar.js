const vscode = require("vscode");
const { joined, literal } = require("../ui/text");
const { ageOf, glance, isUnchecked, nameOf, summary } = require("./labels");

/** @typedef {import("./forecasts").Entry} Entry */

/** @type {Almanac.Alert["severity"][]} */
const SEVERITIES = ["extreme", "severe", "moderate", "minor", "unknown"];

/**
 * Shows the first city's weather in the status bar, and the gravest warning of any city.
 * @param {import("./forecasts").Forecasts} forecasts
 */
function weatherStatus(forecasts) {
  const { Right } = vscode.StatusBarAlignment;
  const weather = vscode.window.createStatusBarItem("weather", Right);
  const warnings = vscode.window.createStatusBarItem("warnings", Right);
  weather.name = "Almanac Weather";
  warnings.name = "Almanac Weather Warnings";
  const subscription = forecasts.onDidChange(() => {
    showWeather(weather, forecasts.entries.at(0));
    showWarnings(warnings, forecasts.entries);
  });
  return vscode.Disposable.from(weather, warnings, subscription);
}

/**
 * @param {vscode.StatusBarItem} item
 * @param {Entry | undefined} entry
 */
function showWeather(item, entry) {
  if (!entry?.forecast && !entry?.error) return item.hide();
  const { city, forecast } = entry;
  const weather = forecast ? glance(forecast) : "$(warning)";
  const age = ageOf(forecast);
  item.text = joined([weather, literal(nameOf(city)), age && `$(history) ${age}`], " ");
  item.tooltip = summary(entry);
  offer(item, city);
}

/**
 * @param {vscode.StatusBarItem} item
 * @param {Entry[]} entries
 */
function showWarnings(item, entries) {
  const all = entries
    .flatMap(({ city, forecast }) => forecast?.alerts?.items.map((one) => ({ city, ...one })) ?? [])
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const unchecked = entries.filter(isUnchecked).map(({ city }) => city);
  const doubts = unchecked.map((city) => `${nameOf(city)}: warnings could not be checked`);
  if (all.length === 0 && unchecked.length === 0) return item.hide();
  if (all.length === 0) {
    [item.text, item.tooltip] = ["$(question) Warnings not checked", doubts.join("\n")];
    item.backgroundColor = undefined;
    return offer(item, unchecked[0]);
  }
  const lines = all.map(({ city, event }) => `${nameOf(city)}: ${event}`);
  const isGrave = all[0].severity === "extreme" || all[0].severity === "severe";
  const others = all.length > 1 && `+${all.length - 1}`;
  item.text = joined(
    ["$(warning)", literal(lines[0]), others, doubts.length > 0 && "$(question)"],
    " ",
  );
  item.tooltip = [...lines, ...doubts].join("\n");
  item.backgroundColor = new vscode.ThemeColor(
    `statusBarItem.${isGrave ? "error" : "warning"}Background`,
  );
  offer(item, all[0].city);
}

/**
 * @param {vscode.StatusBarItem} item
 * @param {Almanac.City} city
 */
function offer(item, city) {
  item.command = { command: "almanac.showCity", title: "Show Weather", arguments: [{ city }] };
  item.show();
}

module.exports = { weatherStatus };
