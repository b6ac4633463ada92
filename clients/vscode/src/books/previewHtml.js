// What an import would do, with the choices that change it.

const { optionsHtml } = require("../ui/controls");
const { html } = require("../ui/html");
const { fieldLabel, isField } = require("./fields");
const { findingsHtml, summaryHtml } = require("./reportHtml");

/**
 * @typedef {Almanac.Methods["importBooks"]["params"]} Choices
 *
 * @typedef {object} Preview
 * @property {Choices} choices
 * @property {Almanac.ImportReport} [report]
 * @property {string[]} sheets
 * @property {string} [error] Why the last choice was refused.
 */

const DATE_ORDERS = { "": "As the file shows", dayFirst: "Day first", monthFirst: "Month first" };
const FIGURES = { added: "New", updated: "To update", notes: "New notes" };
const WINNERS = { "": "Keep my changes", file: "Take the file's values" };

/**
 * @param {string} source
 * @param {Preview} preview
 * @param {string[]} fields What a column can hold.
 */
function importPreviewHtml(source, { choices, report, sheets, error }, fields) {
  const isTable = report?.format === "csv" && report.columns.length > 0;
  /** @type {[string, string][]} */
  const names = sheets.map((name) => [name, name]);
  names.unshift(["", "All with books"]);
  return html`
    <h1>Import preview</h1>
    <div>${report && summaryHtml(source, report, FIGURES)}</div>
    <p class="error" role="alert">${error}</p>
    <div class="buttons">
      <button class="primary" data-action="import" data-focus ${error && "disabled"}>Import</button>
      <button data-action="cancel">Cancel</button>
      <span class="quiet">Nothing has been changed yet.</span>
    </div>
    <div class="buttons choices">
      ${choiceHtml("winner", "In a conflict", WINNERS, choices.preferFile ? "file" : "")}
      ${isTable && choiceHtml("dateOrder", "Dates", DATE_ORDERS, choices.dateOrder)}
      ${sheets.length > 1 && choiceHtml("sheet", "Sheet", names, choices.sheet)}
    </div>
    <div>${isTable && columnsHtml(report.columns, choices, fields)}</div>
    <div>${report && findingsHtml(report, true)}</div>`;
}

/**
 * @param {string} action
 * @param {string} label
 * @param {Values | [string, string][]} options
 * @param {string | null | undefined} chosen
 */
function choiceHtml(action, label, options, chosen) {
  return html`<label>${label} <select data-action="${action}" aria-label="${label}">
    ${optionsHtml(options, chosen ?? "")}</select></label>`;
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
  return field
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/^./, (first) => first.toUpperCase());
}

module.exports = { importPreviewHtml };
