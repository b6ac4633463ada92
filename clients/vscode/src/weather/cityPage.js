const vscode = require("vscode");
const { Page } = require("../ui/page");
const { cityHtml } = require("./cityHtml");

/** The tab that shows one city's weather. */
class CityPage {
  /** @type {Almanac.City | undefined} */
  #city;
  #page;
  #forecasts;
  #subscription;

  /**
   * @param {vscode.Uri} extensionUri
   * @param {import("./forecasts").Forecasts} forecasts
   */
  constructor(extensionUri, forecasts) {
    this.#page = new Page(extensionUri, "city");
    this.#forecasts = forecasts;
    this.#subscription = forecasts.onDidChange(() => this.#update());
  }

  /** @param {Almanac.City} city */
  async show(city, { preserveFocus = false } = {}) {
    // A city that has just been added may not be in the list yet.
    if (!this.#entry(city)) await this.#forecasts.list();
    const entry = this.#entry(city);
    if (!entry) return;
    this.#city = city;
    this.#page.show(content(entry), { preserveFocus });
  }

  dispose() {
    this.#subscription.dispose();
    this.#page.close();
  }

  /** @param {Almanac.City | undefined} city */
  #entry(city) {
    return this.#forecasts.entries.find((entry) => entry.city.id === city?.id);
  }

  #update() {
    const entry = this.#entry(this.#city);
    if (entry) this.#page.update(content(entry));
    else this.#page.close();
  }
}

/** @param {import("./forecasts").Entry} entry */
function content(entry) {
  return {
    subject: `city ${entry.city.id}`,
    title: entry.city.name,
    body: cityHtml(entry),
    actions: {
      refresh: () => vscode.commands.executeCommand("almanac.refreshWeather"),
      switchUnits: () => vscode.commands.executeCommand("almanac.switchUnits"),
    },
  };
}

module.exports = { CityPage };
