const { html } = require("../ui/html");
const { counted, shortened } = require("../ui/text");
const { fieldLabel, fieldText, isField } = require("./fields");

const LONGEST_VALUE = 400;

/**
 * Where an import or a sync met two values for one field.
 * @template {Almanac.MergeConflict} Conflict
 * @param {{conflicts: Conflict[], conflictsTotal: number}} report
 * @param {string} otherSide The heading of the values that were not kept.
 * @param {(conflict: Conflict) => import("../ui/html").Markup} [buttons]
 */
function conflictsHtml({ conflicts, conflictsTotal }, otherSide, buttons) {
  if (conflictsTotal === 0) return undefined;
  const rows = conflicts.map((conflict) => {
    const { title, field, kept, offered } = conflict;
    return html`<tr>
      <td dir="auto">${title}</td><td>${fieldLabel(field)}</td>
      <td dir="auto">${valueText(field, kept)}</td><td dir="auto">${valueText(field, offered)}</td>
      ${buttons && html`<td>${buttons(conflict)}</td>`}
    </tr>`;
  });
  const isCut = conflicts.length < conflictsTotal;
  return html`<section id="conflicts">
    <h2>${isCut ? `The first ${counted(conflicts.length, "conflict")}` : "Conflicts"}</h2>
    <table>
      <thead><tr><th>Book</th><th>Field</th><th>Kept</th><th>${otherSide}</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>
  </section>`;
}

/**
 * A conflict may be over one item of a field, which has no wording of its own.
 * @param {string} field
 * @param {unknown} value
 */
function valueText(field, value) {
  if (value === null) return "none";
  const isNames = Array.isArray(value) && value.every((item) => typeof item === "string");
  const isWorded = isField(field) && (typeof value === "number" || field === "status");
  if (isWorded) return fieldText(field, value);
  if (typeof value !== "object") return shortened(String(value), LONGEST_VALUE);
  return shortened(isNames ? value.join(", ") : JSON.stringify(value), LONGEST_VALUE);
}

module.exports = { conflictsHtml };
