const { html } = require("../ui/html");
const { dateAndTime, shortened } = require("../ui/text");
const { fieldLabel, fieldText, isField } = require("./fields");
const { noteSummary } = require("./labels");

const LONGEST_VALUE = 160;

/**
 * Each has a button for the action `undo`, which gets its `change`.
 * @param {Almanac.HistoryChange[]} changes
 */
function changesHtml(changes) {
  const rows = changes.map(({ id, at, method, summary, undone, edits }) => {
    const verb = method === "undo" ? "Redo" : "Undo";
    const button = html`<button class="link" data-action="undo" data-change="${id}"
      aria-label="${verb}: ${summary}">${verb}</button>`;
    return html`<li id="change-${id}" class="${undone && "undone"}">
      <time datetime="${at}">${dateAndTime(at)}</time>
      <div><span class="summary" dir="auto">${summary}</span>${edits.map(editHtml)}</div>
      ${undone ? html`<span class="quiet">Undone</span>` : button}
    </li>`;
  });
  return html`<ul class="changes">${rows}</ul>`;
}

/** @param {Almanac.FieldEdit} edit */
function editHtml({ field, before, after }) {
  const [old, value] = [before, after].map((side) => {
    const note = field === "notes" && /** @type {Almanac.Note | null} */ (side);
    const text = isField(field) ? fieldText(field, side) : note ? noteSummary(note) : "";
    return shortened(text, LONGEST_VALUE) || "none";
  });
  const label = field === "notes" ? "Note" : fieldLabel(field);
  return html`<p class="quiet">${label}: <bdi>${old}</bdi> → <bdi>${value}</bdi></p>`;
}

module.exports = { changesHtml };
