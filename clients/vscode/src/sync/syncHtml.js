const { conflictsHtml } = require("../books/conflictsHtml");
const { html } = require("../ui/html");
const { counted, dateAndTime, grouped, joined } = require("../ui/text");

/** @typedef {Almanac.Methods["syncStatus"]["result"]} Status */

/**
 * "2 books, 1 note", or nothing.
 * @param {Almanac.SyncCounts} counts
 */
function countsText({ books, notes, cities, settings }) {
  const parts = [
    books > 0 && counted(books, "book"),
    notes > 0 && counted(notes, "note"),
    cities > 0 && `${grouped(cities)} ${cities === 1 ? "city" : "cities"}`,
    settings > 0 && "settings",
  ];
  return joined(parts, ", ");
}

/** @param {import("./syncing").Syncing} syncing */
function syncHtml({ status, error, problems, isRunning }) {
  if (!status?.remote) return setUpHtml();
  const facts = Object.entries({
    Repository: status.remote,
    "Last synced": status.syncedAt ? dateAndTime(status.syncedAt) : "Never",
    "To send": countsText(status.unsent) || "Nothing",
  }).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`);
  const unread = problems.map(({ path, message }) => html`<li>${path}: ${message}</li>`);
  return html`
    <h1>Sync</h1>
    <dl class="facts">${facts}</dl>
    <p class="error" role="alert">${!status.paused && error}</p>
    <div>${status.paused && pausedHtml()}</div>
    <div class="buttons">
      <button class="primary" data-action="sync"
        ${(isRunning || status.paused) && "disabled"}>Sync Now</button>
      <button data-action="dismiss"
        ${status.conflictsTotal === 0 && "hidden"}>Dismiss All Conflicts</button>
      <button data-action="stop">Stop Syncing</button>
    </div>
    <div>${conflictsHtml(status, "Not kept", conflictButtons)}</div>
    <div>${foldersHtml(status)}</div>
    <div ${unread.length === 0 && "hidden"}>
      <h2>Files that could not be read</h2><ul>${unread}</ul>
    </div>`;
}

function setUpHtml() {
  return html`
    <h1>Sync</h1>
    <p>Keep one library on all your machines, through a private git repository of your own. Give an
      empty one on the first machine, and the same address on the others.</p>
    <form id="set-up" data-action="setUp" aria-label="Set up sync">
      <div class="buttons">
        <input name="remote" required data-focus aria-label="Repository"
          placeholder="An SSH or HTTPS address, or a folder">
        <button class="primary">Set Up Sync…</button>
      </div>
      <p class="error" role="alert"></p>
    </form>`;
}

function pausedHtml() {
  return html`<p>A backup was restored here, so sync waits for you to choose.</p>
    <div class="buttons">
      <button data-action="sync" data-choice="publish">Restore It on Every Machine</button>
      <button data-action="sync" data-choice="catchUp">Take In What Changed Since</button>
    </div>`;
}

/** @param {Almanac.SyncConflict} conflict */
function conflictButtons({ id, title }) {
  return html`<button class="link" data-action="find" data-title="${title}">Find</button>
    <button class="link" data-action="dismiss" data-id="${id}">Dismiss</button>`;
}

/** @param {Status} status */
function foldersHtml({ folders, unplacedFolders }) {
  const rows = [...Object.keys(folders), ...unplacedFolders].map(
    (name) => html`<div><dt>${name}</dt><dd>${folders[name] ?? "Not placed on this machine"}
      <button class="link" data-action="placeFolder" data-name="${name}"
        aria-label="Choose the folder ${name}">Choose…</button></dd></div>`,
  );
  return html`<h2>Folders of books</h2>
    <p class="quiet">Files are not sent, but links into a named folder work on every machine
      that has it. <button class="link" data-action="placeFolder">Name a Folder…</button></p>
    <dl class="facts">${rows}</dl>`;
}

module.exports = { countsText, syncHtml };
