const { html } = require("../ui/html");
const { counted, grouped } = require("../ui/text");
const { conflictsHtml } = require("./conflictsHtml");
const { fieldWord } = require("./fields");

/** The server lists no more problems than this. */
const MOST_PROBLEMS = 1000;
/** Enough to see whether the columns were understood. */
const MOST_NEW_TITLES = 12;

/**
 * @param {string} source The file or catalogue.
 * @param {Almanac.ImportReport} report
 */
function reportHtml(source, report) {
  const { unusedColumns } = report;
  return html`
    <h1>Import report</h1>
    ${summaryHtml(source, report, { added: "Added", updated: "Updated", notes: "Notes added" })}
    <div class="buttons">
      <button class="primary" data-action="openLibrary">Open Library</button>
      <button data-action="findDuplicates" ${report.possibleDuplicates === 0 && "hidden"}>
        Review Duplicates
      </button>
      <button data-action="undo" ${report.change === null && "hidden"}>Undo Import</button>
    </div>
    ${unusedColumns.length > 0 && html`<p>Columns with no field: ${unusedColumns.join(", ")}</p>`}
    ${findingsHtml(report, false)}`;
}

/**
 * @param {string} source
 * @param {Almanac.ImportReport} report
 * @param {{added: string, updated: string, notes: string}} words
 */
function summaryHtml(source, report, words) {
  const { format, rows, added, existing, skipped } = report;
  const figures = Object.entries({
    [words.added]: added,
    "Already there": existing,
    Skipped: skipped,
  });
  const further = Object.entries({
    [words.updated]: report.updated,
    [words.notes]: report.notesAdded,
    Conflicts: report.conflictsTotal,
    "Possible duplicates": report.possibleDuplicates,
  });
  figures.push(...further.filter(([, count]) => count > 0));
  return html`
    <p class="quiet">${counted(rows, "record")} in ${source},
      read as ${format === "csv" ? "a table" : format}</p>
    <dl class="figures">
      ${figures.map(([name, count]) => html`<div><dt>${name}</dt><dd>${grouped(count)}</dd></div>`)}
    </dl>`;
}

/**
 * @param {Almanac.ImportReport} report
 * @param {boolean} isPreview
 */
function findingsHtml(report, isPreview) {
  const list = (/** @type {string} */ heading, /** @type {string[]} */ lines) =>
    lines.length > 0 &&
    html`<h2>${heading}</h2><ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
  const having = (/** @type {string} */ action) =>
    report.books.filter((one) => one.action === action);
  const updated = having("updated").map(
    ({ title, fields }) => `${title}: ${fields.map(fieldWord).join(", ")}`,
  );
  const added = having("added")
    .slice(0, MOST_NEW_TITLES)
    .map(({ title }) => title);
  return html`
    ${conflictsHtml(report, "Not kept")}
    ${report.problems.length > 0 && problemsHtml(report.problems)}
    ${list(isPreview ? "Books to update" : "Updated books", updated)}
    ${isPreview && list(added.length < report.added ? "The first new books" : "New books", added)}`;
}

/** @param {Almanac.ImportReport["problems"]} problems */
function problemsHtml(problems) {
  const rows = problems.map(
    ({ row, message, skipped }) =>
      html`<tr>
        <td>${row}</td>
        <td class="${skipped && "skipped"}">${skipped ? "Skipped" : "Imported"}</td>
        <td>${message}</td>
      </tr>`,
  );
  const isCut = problems.length >= MOST_PROBLEMS;
  return html`
    <h2>${isCut ? `The first ${counted(problems.length, "problem")}` : "Problems"}</h2>
    <table class="problems">
      <thead><tr><th>Record</th><th>Outcome</th><th>Problem</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}

module.exports = { findingsHtml, reportHtml, summaryHtml };
