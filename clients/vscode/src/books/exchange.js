const { basename } = require("node:path");
const vscode = require("vscode");
const { inform, runCommand } = require("../ui/alerts");
const { chooseDestination, chooseFile, chooseFolder, withProgress } = require("../ui/dialogs");
const { Page } = require("../ui/page");
const { counted } = require("../ui/text");
const { offerUndo, undo } = require("../ui/undo");
const { ImportPreview } = require("./importPreview");
const { reportHtml } = require("./reportHtml");

/**
 * @type {(vscode.QuickPickItem & {
 *   format: Almanac.Methods["exportBooks"]["params"]["format"], file: string
 * })[]}
 */
const FORMATS = [
  { format: "json", file: "library.json", label: "JSON", description: "everything, notes too" },
  { format: "csv", file: "library.csv", label: "CSV", description: "for spreadsheets" },
  { format: "goodreads", file: "goodreads.csv", label: "Goodreads", description: "for its import" },
  { format: "bibtex", file: "library.bib", label: "BibTeX", description: "for LaTeX" },
  { format: "biblatex", file: "library.bib", label: "BibLaTeX", description: "for Biber" },
  { format: "csl-json", file: "references.json", label: "CSL-JSON", description: "for Pandoc" },
  { format: "ris", file: "library.ris", label: "RIS", description: "for reference managers" },
  { format: "markdown", file: "library.md", label: "Markdown", description: "with your notes" },
];

/** Brings books in from files and catalogues, and writes them out. */
class Exchange {
  /** @type {import("../ui/page").Content | undefined} */
  #report;
  /** @type {ImportPreview | undefined} Shown in the report's place. */
  #preview;
  #server;
  #reportPage;

  /**
   * @param {vscode.ExtensionContext} context
   * @param {import("../server/server").Server} server
   */
  constructor(context, server) {
    this.#server = server;
    this.#reportPage = new Page(context, "report", {
      content: () => this.#preview?.content() ?? this.#report,
    });
  }

  async importBooks() {
    const path = await chooseFile("Import Books");
    if (!path) return;
    const preview = new ImportPreview(this.#server, { path, skipRemoved: true }, {
      update: () => this.#reportPage.update(),
      cancel: () => this.#reportPage.close(),
      run: (choices) => this.#import(choices),
    });
    await preview.start();
    this.#preview = preview;
    this.#reportPage.show();
  }

  async importFolder() {
    const path = await chooseFolder("Import a Folder");
    if (path) await this.#import({ path, skipRemoved: true });
  }

  async loadCatalog() {
    const typed = await vscode.window.showInputBox({
      title: "Load a Catalogue",
      prompt: "The web address of a catalogue in the HackerBooks format.",
      ignoreFocusOut: true,
    });
    const url = typed?.trim();
    if (url) await this.#loadCatalog(url, false);
  }

  /** @param {number[]} [ids] All the books unless given. */
  async exportBooks(ids) {
    const choice = await vscode.window.showQuickPick(FORMATS, { title: "Export Books" });
    const file = choice && (await chooseDestination(`Export as ${choice.label}`, choice.file));
    if (!choice || !file) return;
    const params = { format: choice.format, ids, path: file.fsPath, overwrite: true };
    const name = basename(file.fsPath);
    const { count } = await withProgress(`Exporting ${name}`, (options) =>
      this.#server.call("exportBooks", params, options),
    );
    inform(`Exported ${counted(count, "book")} to ${name}.`, {
      Open: () => vscode.commands.executeCommand("vscode.open", file),
    });
  }

  dispose() {
    this.#reportPage.close();
  }

  /** @param {Almanac.Methods["importBooks"]["params"]} params */
  async #import(params) {
    const name = basename(params.path);
    const report = await withProgress(`Importing ${name}`, (options) =>
      this.#server.call("importBooks", params, options),
    );
    this.#showReport(name, report);
  }

  /**
   * @param {string} url
   * @param {boolean} refresh
   */
  async #loadCatalog(url, refresh) {
    const report = await withProgress("Loading the catalogue", (options) =>
      this.#server.call("loadCatalog", { url, refresh }, options),
    );
    if (report.rows > 0 || refresh) return this.#showReport(url, report);
    inform("This catalogue has been loaded before.", {
      "Load Again": () => this.#loadCatalog(url, true),
    });
  }

  /**
   * @param {string} source
   * @param {Almanac.ImportReport} report
   */
  #showReport(source, report) {
    this.#preview = undefined;
    this.#report = {
      subject: source,
      title: "Import Report",
      body: reportHtml(source, report),
      actions: {
        openLibrary: () => runCommand("openLibrary", { sort: "added", descending: true }),
        findDuplicates: () => runCommand("findDuplicates"),
        undo: async () => {
          if (report.change !== null) await undo(this.#server, report.change);
          this.#reportPage.close();
        },
      },
    };
    this.#reportPage.show();
    if (report.change === null) return;
    offerUndo(this.#server, `Imported ${source}.`, report.change, () => this.#reportPage.close());
  }
}

module.exports = { Exchange };
