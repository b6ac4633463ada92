const { html } = require("../ui/html");
const { counted, grouped } = require("../ui/text");

/** The server lists no more problems than this. */
const MOST_PROBLEMS = 1000;

/**
 * @param {string} source The file or catalogue.
 * @param {Almanac.ImportReport} report
 */
function reportHtml(source, report) {
  const { format, rows, added, existing, skipped, problems, unusedColumns } = report;
  const figures = Object.entries({ Added: added, "Already there": existing, Skipped: skipped });
  const further = Object.entries({
    Updated: report.updated,
    "Notes added": report.notesAdded,
    Conflicts: report.conflictsTotal,
    "Possible duplicates": report.possibleDuplicates,
  });
  figures.push(...further.filter(([, count]) => count > 0));
  return html`
    <h1>Import report</h1>
    <p class="quiet">${counted(rows, "record")} in ${source}, read as ${format}</p>
    <dl class="figures">
      ${figures.map(([name, count]) => html`<div><dt>${name}</dt><dd>${grouped(count)}</dd></div>`)}
    </dl>
    <div class="buttons">
      <button class="primary" data-action="openLibrary">Open Library</button>
      <button data-action="findDuplicates" ${report.possibleDuplicates === 0 && "hidden"}>
        Review Duplicates
      </button>
      <button data-action="undo" ${report.change === null && "hidden"}>Undo Import</button>
    </div>
    ${unusedColumns.length > 0 && html`<p>Columns with no field: ${unusedColumns.join(", ")}</p>`}
    ${report.conflictsTotal > 0 && conflictsHtml(report)}
    ${problems.length > 0 && problemsHtml(problems)}
    ${updatedHtml(report.books.filter((book) => book.action === "updated"))}`;
}

/** @param {Almanac.ImportReport} report */
function conflictsHtml({ conflicts, conflictsTotal }) {
  /** @param {unknown} value */
  const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const rows = conflicts.map(
    ({ title, field, kept, offered }) =>
      html`<tr>
        <td>${title}</td>
        <td>${field}</td>
        <td>${kept !== null && shown(kept)}</td>
        <td>${offered !== null && shown(offered)}</td>
      </tr>`,
  );
  const isCut = conflicts.length < conflictsTotal;
  return html`
    <h2>${isCut ? `The first ${counted(conflicts.length, "conflict")}` : "Conflicts"}</h2>
    <table>
      <thead><tr><th>Book</th><th>Field</th><th>Kept</th><th>In the file</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}

/** @param {Almanac.ImportReport["books"]} books */
function updatedHtml(books) {
  const items = books.map(({ title, fields }) => html`<li>${title}: ${fields.join(", ")}</li>`);
  return books.length > 0 && html`<h2>Updated books</h2><ul>${items}</ul>`;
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
    <table>
      <thead><tr><th>Record</th><th>Outcome</th><th>Problem</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}

module.exports = { reportHtml };
