const vscode = require("vscode");
const { Sequence } = require("../server/sequence");
const { attempt } = require("../ui/alerts");

const MINUTE = 60_000;
/** The server reuses an answer for ten minutes, so asking more often costs no call. */
const UPDATE_INTERVAL = 5 * MINUTE;
const HAS_CITIES = "hasCities";

/** @typedef {Almanac.Methods["forecastAll"]["result"]["forecasts"][number]} Entry */

/** The saved cities and their latest weather, shared by the view, the page and the status bar. */
class Forecasts {
  /** @type {Entry[]} An entry with neither forecast nor error is on its way. */
  entries = [];
  /** The server's setting, for the times that it does not word itself. */
  language = "en";
  /** @type {number | null | undefined} The city whose page is open. */
  #detailedId;
  /** @type {vscode.EventEmitter<void>} */
  #changes = new vscode.EventEmitter();
  onDidChange = this.#changes.event;
  /** @type {Promise<unknown> | undefined} */
  #listing;
  #listings = new Sequence();
  #latestUpdate = 0;
  #updatedAt = 0;
  #server;
  #memory;
  #subscriptions;

  /**
   * @param {import("../server/server").Server} server
   * @param {vscode.Memento} memory
   */
  constructor(server, memory) {
    this.#server = server;
    this.#memory = memory;
    const update = () => attempt(() => this.update());
    const keepCurrent = () => {
      const isDue = Date.now() - this.#updatedAt >= UPDATE_INTERVAL;
      if (isDue && this.entries.length > 0 && vscode.window.state.focused) update();
    };
    const timer = setInterval(keepCurrent, MINUTE);
    this.#subscriptions = vscode.Disposable.from(
      { dispose: () => clearInterval(timer) },
      vscode.window.onDidChangeWindowState(keepCurrent),
      server.watch(["cities", "settings"], update),
    );
    // Only someone who has a city for the status bar gets a server as the window opens.
    if (memory.get(HAS_CITIES)) update();
  }

  /** Resolves once the cities are known, which is before their weather is. */
  async listed() {
    if (!this.#listing) attempt(() => this.update());
    await this.#listing?.catch(() => {});
    return this.entries;
  }

  /** @returns {Promise<void>} */
  async update({ refresh = false } = {}) {
    const update = ++this.#latestUpdate;
    this.#updatedAt = Date.now();
    await (this.#listing = this.list());
    if (this.entries.length === 0) return;
    const [{ forecasts }, { settings }, details] = await Promise.all([
      this.#server.read("forecastAll", { refresh, include: ["alerts"] }),
      this.#server.read("getSettings", {}),
      this.#readDetails(refresh),
    ]);
    // A later update has the later cities and units, but it may not have the fresher weather.
    if (update !== this.#latestUpdate) return refresh ? this.update() : undefined;
    this.language = settings.language;
    this.#publish(forecasts.map((entry) => (entry.city.id === details?.city.id ? details : entry)));
  }

  /**
   * Air, rain and details would more than double each city's share of the service's quota, so only
   * the one on show gets them.
   * @param {number | null | undefined} id
   */
  showDetails(id) {
    this.#detailedId = id;
    return this.update();
  }

  hideDetails() {
    this.#detailedId = undefined;
  }

  dispose() {
    this.#subscriptions.dispose();
  }

  /** Reads the cities again, keeping the weather that is known. */
  list() {
    return this.#listings.run(() => this.#readCities());
  }

  /**
   * A failure here is also the city's in `forecastAll`, which is where it is shown.
   * @param {boolean} refresh
   * @returns {Promise<Entry | undefined>}
   */
  async #readDetails(refresh) {
    const city = this.#detailedId;
    if (!city) return undefined;
    return this.#server
      .read("forecast", { city, refresh, include: ["details", "alerts", "air", "minutes"] })
      .then(
        (forecast) => ({ city: forecast.city, forecast, error: null }),
        () => undefined,
      );
  }

  async #readCities() {
    const { cities } = await this.#server.read("listCities", {}).catch((error) => {
      this.#publish([]);
      throw error;
    });
    const known = new Map(this.entries.map((entry) => [entry.city.id, entry]));
    const awaited = { forecast: null, error: null };
    this.#publish(cities.map((city) => ({ ...(known.get(city.id) ?? awaited), city })));
    vscode.commands.executeCommand("setContext", "almanac.hasNoCities", cities.length === 0);
    this.#memory.update(HAS_CITIES, cities.length > 0);
  }

  /** @param {Entry[]} entries */
  #publish(entries) {
    if (JSON.stringify(entries) === JSON.stringify(this.entries)) return;
    this.entries = entries;
    this.#changes.fire();
  }
}

module.exports = { Forecasts };
