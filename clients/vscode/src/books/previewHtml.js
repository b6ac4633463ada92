// What an import would do, with the choices that change it.

const { optionsHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { fieldLabel, isField } = require("./fields");
const { findingsHtml, summaryHtml } = require("./reportHtml");

/**
 * @typedef {Almanac.Methods["importBooks"]["params"]} Choices
 * @typedef {{choices: Choices, report?: Almanac.ImportReport, sheets: string[], error?: string}} Preview
 */

const DATE_ORDERS = { "": "As the file shows", dayFirst: "Day first", monthFirst: "Month first" };
const WINNERS = { "": "Keep my changes", file: "Take the file's values" };

/**
 * @param {string} source
 * @param {Preview} preview
 * @param {string[]} fields What a column can hold.
 */
function importPreviewHtml(source, { choices, report, sheets, error }, fields) {
  /** @type {(name: string, label: string, options: Values | [string, string][], chosen?: string | null) => import("../ui/html").Markup} */
  const choice = (name, label, options, chosen) => html`<label>${label}
    <select data-action="${name}" aria-label="${label}">${optionsHtml(options, chosen ?? "")}</select></label>`;
  const isTable = report?.format === "csv" && report.columns.length > 0;
  /** @type {[string, string][]} */
  const names = sheets.map((name) => [name, name]);
  return html`
    <h1>Import preview</h1>
    <div>${report && summaryHtml(source, report, { added: "New", updated: "To update", notes: "New notes" })}</div>
    <p class="error" role="alert">${error}</p>
    <div class="buttons">
      <button class="primary" data-action="import" data-focus ${error && "disabled"}>Import</button>
      <button data-action="cancel">Cancel</button>
      <span class="quiet">Nothing has been changed yet.</span>
    </div>
    <div class="buttons choices">
      ${choice("winner", "In a conflict", WINNERS, choices.preferFile ? "file" : "")}
      ${isTable && choice("dateOrder", "Dates", DATE_ORDERS, choices.dateOrder)}
      ${sheets.length > 1 && choice("sheet", "Sheet", [["", "All with books"], ...names], choices.sheet)}
    </div>
    <div>${isTable && columnsHtml(report.columns, choices, fields)}</div>
    <div>${report && findingsHtml(report, true)}</div>`;
}

/**
 * @param {Almanac.ImportedColumn[]} columns
 * @param {Choices} choices
 * @param {string[]} fields
 */
function columnsHtml(columns, choices, fields) {
  /** @type {[string, string][]} */
  const known = fields.map((name) => [name, columnLabel(name)]);
  known.sort(([, a], [, b]) => a.localeCompare(b));
  const hasSheets = new Set(columns.map(({ sheet }) => sheet)).size > 1;
  const rows = columns.map(({ sheet, number, name, field }) => {
    const isUnique = columns.filter((one) => one.sheet === sheet && one.name === name).length === 1;
    const key = name && isUnique ? name : String(number);
    const chosen = choices.columns?.[key] === null ? "none" : (field ?? "");
    /** @type {[string, string][]} */
    const options = [["", chosen ? "Automatic" : "Extra field"], ["none", "Leave out"], ...known];
    const heading = `${hasSheets ? `${sheet}: ` : ""}${name || `Column ${number}`}`;
    return html`<label><span dir="auto">${heading}</span>
      <select data-action="column" data-key="${key}" aria-label="Column ${heading}">
        ${optionsHtml(options, chosen)}
      </select></label>`;
  });
  return html`<h2>Columns</h2><div class="columns">${rows}</div>`;
}

/** @param {string} field */
function columnLabel(field) {
  if (isField(field)) return fieldLabel(field);
  return field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());
}

module.exports = { importPreviewHtml };
