const { basename } = require("node:path");
const { Latest } = require("../server/latest");
const { isKind, messageOf } = require("../ui/alerts");
const { withProgress } = require("../ui/dialogs");
const { importPreviewHtml } = require("./previewHtml");

/** @typedef {import("./previewHtml").Choices} Choices */

/** An import that is tried, and tried again with each choice, until the user lets it run. */
class ImportPreview {
  /** @type {import("./previewHtml").Preview} */
  #preview;
  /** @type {string[]} */
  #fields = [];
  #isImporting = false;
  #trying = new Latest();
  #server;
  #owner;

  /**
   * @param {import("../server/server").Server} server
   * @param {Choices} choices
   * @param {{update(): void, cancel(): void, run(choices: Choices): Promise<void>}} owner
   */
  constructor(server, choices, owner) {
    this.#server = server;
    this.#owner = owner;
    this.#preview = { choices, sheets: [] };
  }

  /** Rejects if the file cannot be read at all. */
  async start() {
    const { choices } = this.#preview;
    const report = await withProgress(`Reading ${basename(choices.path)}`, (options) =>
      this.#server.call("importBooks", { ...choices, dryRun: true }, options),
    );
    const read = report.columns.flatMap(({ sheet }) => sheet ?? []);
    this.#preview = { choices, report, sheets: [...new Set([...read, ...report.skippedSheets])] };
    this.#fields = (await this.#server.call("serverInfo", {})).columnFields;
  }

  /** @returns {import("../ui/page").Content} */
  content() {
    const { choices } = this.#preview;
    return {
      subject: `preview ${choices.path}`,
      title: "Import Preview",
      body: importPreviewHtml(basename(choices.path), this.#preview, this.#fields),
      actions: {
        import: () => this.#import(),
        cancel: () => this.#owner.cancel(),
        winner: ({ value }) => this.#choose({ preferFile: value === "file" }),
        sheet: ({ value }) => this.#choose({ sheet: value || null }),
        dateOrder: ({ value }) =>
          this.#choose({ dateOrder: /** @type {Choices["dateOrder"]} */ (value || null) }),
        column: ({ key, value }) => {
          const columns = {
            ...this.#preview.choices.columns,
            [key]: value === "none" ? null : value,
          };
          if (!value) delete columns[key];
          // An empty map would forget the one of an earlier import.
          return this.#choose({ columns: Object.keys(columns).length > 0 ? columns : null });
        },
      },
    };
  }

  /** A second press would put a report of nothing in the place of the real one. */
  async #import() {
    if (this.#isImporting) return;
    this.#isImporting = true;
    await this.#owner.run(this.#preview.choices).finally(() => (this.#isImporting = false));
  }

  /** @param {Partial<Choices>} change */
  async #choose(change) {
    const choices = { ...this.#preview.choices, ...change };
    this.#preview = { ...this.#preview, choices };
    try {
      const report = await this.#trying.run((token) =>
        this.#server.call("importBooks", { ...choices, dryRun: true }, { token }),
      );
      if (!report) return;
      Object.assign(this.#preview, { report, error: undefined });
    } catch (error) {
      if (!isKind(error, "cancelled")) this.#preview.error = messageOf(error);
    }
    this.#owner.update();
  }
}

module.exports = { ImportPreview };
