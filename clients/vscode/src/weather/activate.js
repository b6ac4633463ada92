const vscode = require("vscode");
const { addCity, moveCity, pickCity, removeCity, renameCity } = require("./cities");
const { CitiesView } = require("./citiesView");
const { CityPage } = require("./cityPage");
const { Forecasts } = require("./forecasts");
const { chooseDateFormat, chooseUnits, switchUnits } = require("./preferences");
const { weatherStatus } = require("./statusBar");

/**
 * @param {vscode.ExtensionContext} context
 * @param {import("../server/server").Server} server
 * @param {import("../extension").Register} command
 */
function activateWeather(context, server, command) {
  const forecasts = new Forecasts(server, context.globalState);
  const page = new CityPage(context, forecasts);
  const view = new CitiesView(server, forecasts);
  context.subscriptions.push(forecasts, page, view, weatherStatus(forecasts));

  /**
   * A menu names its city. From the palette the user picks one.
   * @param {string} name
   * @param {string} title
   * @param {(city: Almanac.City, row?: {preserveFocus?: boolean}) => unknown} action
   */
  function cityCommand(name, title, action) {
    command(name, async (row) => {
      const city = row?.city ?? (await pickCity(server, title));
      if (city) await action(city, row);
    });
  }

  command("addCity", async () => {
    const city = await addCity(server);
    if (city) await page.show(city);
  });
  cityCommand("showCity", "Show Weather", (city, row) => page.show(city, row));
  cityCommand("removeCity", "Remove a City", (city) => removeCity(server, city));
  cityCommand("renameCity", "Rename a City", (city) => renameCity(server, city));
  cityCommand("moveCityUp", "Move a City Up", (city) => moveCity(server, city, -1));
  cityCommand("moveCityDown", "Move a City Down", (city) => moveCity(server, city, 1));
  cityCommand("moveCityFirst", "Make a City First", (city) => moveCity(server, city, -Infinity));
  command("refreshWeather", () => {
    const progress = { location: vscode.ProgressLocation.Window, title: "Fetching the weather" };
    return vscode.window.withProgress(progress, () => forecasts.update({ refresh: true }));
  });
  command("switchUnits", () => switchUnits(server));
  command("chooseUnits", () => chooseUnits(server));
  command("chooseDateFormat", () =>
    chooseDateFormat(server, forecasts.entries.at(0)?.forecast?.stale === false),
  );
}

module.exports = { activateWeather };
