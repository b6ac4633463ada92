const { attempt, runCommand } = require("../ui/alerts");
const { Page } = require("../ui/page");
const { cityHtml } = require("./cityHtml");
const { nameOf } = require("./labels");

const COMMANDS = ["refreshWeather", "switchUnits", "chooseUnits", "chooseDateFormat", "renameCity"];

/** The tab that shows one city's weather. */
class CityPage {
  /** @type {number | null | undefined} */
  #cityId;
  /** @type {Page} */
  #page;
  #forecasts;
  #subscription;

  /**
   * @param {import("vscode").ExtensionContext} context
   * @param {import("./forecasts").Forecasts} forecasts
   */
  constructor(context, forecasts) {
    this.#forecasts = forecasts;
    this.#page = new Page(context, "city", {
      content: () => this.#content(),
      restore: (id) => (this.#cityId = id),
      reload: () => forecasts.showDetails(this.#cityId),
      onLeave: () => this.#page.isOpen || forecasts.hideDetails(),
    });
    this.#subscription = forecasts.onDidChange(() =>
      this.#entry(this.#cityId) ? this.#page.update() : this.#page.close(),
    );
  }

  /** @param {Almanac.City} city */
  async show({ id }, { preserveFocus = false } = {}) {
    // A city that has just been added may not be in the list yet.
    if (!this.#entry(id)) await this.#forecasts.list();
    if (!this.#entry(id)) return;
    this.#cityId = id;
    this.#page.show({ preserveFocus });
    attempt(() => this.#forecasts.showDetails(id));
  }

  dispose() {
    this.#subscription.dispose();
  }

  /** @param {number | null | undefined} id */
  #entry(id) {
    return this.#forecasts.entries.find(({ city }) => city.id === id);
  }

  /** @returns {import("../ui/page").Content | undefined} */
  #content() {
    const entry = this.#entry(this.#cityId);
    if (!entry) return undefined;
    return {
      subject: `city ${entry.city.id}`,
      title: nameOf(entry.city),
      state: entry.city.id,
      body: cityHtml(entry, this.#forecasts.language),
      actions: Object.fromEntries(COMMANDS.map((name) => [name, () => runCommand(name, entry)])),
    };
  }
}

module.exports = { CityPage };
