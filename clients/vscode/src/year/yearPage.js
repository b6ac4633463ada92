const { coverQueries } = require("../books/covers");
const { EVERYTHING, readItems } = require("../library/query");
const { Latest } = require("../server/latest");
const { runCommand } = require("../ui/alerts");
const { askAndSave } = require("../ui/dialogs");
const { Page } = require("../ui/page");
const { yearHtml } = require("./yearHtml");

const MOST_NAMES = 6;
const MOST_COVERS = 60;

/**
 * @typedef {object} Year
 * @property {number} year
 * @property {Almanac.ReadingStats} stats
 * @property {Almanac.YearCount[]} byYear Of all years.
 * @property {Almanac.Book[]} finished
 */

/** The tab that shows a year of reading. */
class YearPage {
  #year = new Date().getFullYear();
  /** @type {Year | undefined} */
  #summary;
  #reading = new Latest();
  #page;
  #server;
  #subscription;

  /**
   * @param {import("vscode").ExtensionContext} context
   * @param {import("../server/server").Server} server
   */
  constructor(context, server) {
    this.#server = server;
    this.#page = new Page(context, "year", {
      content: () => this.#content(),
      reload: () => this.#reload(),
      restore: (year) => (this.#year = year),
    });
    this.#subscription = server.watch(["books", "settings"], () => this.#page.invalidate());
  }

  async show() {
    await this.#reload();
    this.#page.show();
  }

  dispose() {
    this.#subscription.dispose();
  }

  async #reload() {
    const [server, year] = [this.#server, this.#year];
    const query = { ...EVERYTHING, ...finishedIn(year) };
    const summary = await this.#reading.run(async (token) => {
      const [stats, { byYear }, { items }] = await Promise.all([
        server.read("readingStats", { year, limit: MOST_NAMES }, { token }),
        server.read("readingStats", { limit: 0 }, { token }),
        readItems(server, query, { offset: 0, limit: MOST_COVERS }, token),
      ]);
      return { year, stats, byYear, finished: items.map(({ book }) => book) };
    });
    this.#summary = summary ?? this.#summary;
    this.#page.update();
  }

  /** @returns {import("../ui/page").Content | undefined} */
  #content() {
    const summary = this.#summary;
    if (!summary) return undefined;
    return {
      subject: "year",
      title: `${summary.year} in Books`,
      state: summary.year,
      body: yearHtml(summary),
      queries: coverQueries(this.#server),
      actions: {
        turn: ({ by }) => {
          this.#year += Number(by);
          return this.#reload();
        },
        setGoal: () => this.#setGoal(summary.stats.goal),
        showBook: ({ id }) => runCommand("showBook", { id: Number(id) }),
        showAll: () => runCommand("openLibrary", finishedIn(summary.year)),
      },
    };
  }

  /** @param {number | null} goal */
  #setGoal(goal) {
    const prompt = `How many books in ${this.#year}? Leave it empty for no goal.`;
    return askAndSave(
      { title: "Reading Goal", prompt, value: String(goal ?? "") },
      async (text) => {
        if (!/^\d{0,9}$/.test(text)) throw new Error("Give a whole number of books.");
        const { readingGoals } = (await this.#server.call("getSettings", {})).settings;
        if (text) readingGoals[this.#year] = Number(text);
        else delete readingGoals[this.#year];
        return this.#server.call("updateSettings", { readingGoals });
      },
    );
  }
}

/**
 * @param {number} year
 * @returns {Partial<import("../library/query").Query>}
 */
function finishedIn(year) {
  const filters = { finishedFrom: String(year), finishedTo: String(year) };
  return { filters, sort: "finished", descending: false };
}

module.exports = { YearPage };
