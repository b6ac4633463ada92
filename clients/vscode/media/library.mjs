// The Library page's list: its cursor, its selection and its keys.

import { ask } from "./host.mjs";
import { act, main } from "./page.mjs";
import { VirtualList } from "./virtualList.mjs";

/** @type {Set<number>} Books' ids. */
let selected = new Set();
/** Rises when the selection is dropped, so that a range still on its way is dropped too. */
let generation = 0;
let pendingRanges = 0;
let cursor = 0;
let anchor = 0;
let key = "";

await new Promise((resolve) => main.addEventListener("shown", resolve, { once: true }));
const element = /** @type {HTMLElement} */ (document.getElementById("list"));
const search = /** @type {HTMLElement} */ (document.getElementById("search"));
const list = new VirtualList(element, decorate);
update();
main.addEventListener("shown", update);

element.addEventListener("click", async (event) => {
  const target = /** @type {Element} */ (event.target);
  const index = Number(target.closest("[role=option]")?.getAttribute("aria-posinset")) - 1;
  const row = list.row(index);
  if (!row) return;
  cursor = index;
  if (event.shiftKey) return selectRange(anchor, index);
  anchor = index;
  if (event.ctrlKey || event.metaKey || target.matches(".tick")) toggle(row);
  else act("open", row.target);
  showSelection();
});

// VS Code reads the attribute when the event reaches it, and shows package.json's menu.
element.addEventListener("contextmenu", ({ target }) => {
  const place = /** @type {Element} */ (target).closest("[role=option]")?.ariaPosInSet;
  if (place) anchor = cursor = Number(place) - 1;
  const row = list.row(cursor);
  const context = { bookId: row?.id, hasFile: row?.hasFile, preventDefaultContextMenuItems: true };
  element.dataset.vscodeContext = JSON.stringify(context);
  showSelection();
});

element.addEventListener("keydown", (event) => {
  if (event.altKey || !handleKey(event)) return;
  // Otherwise VS Code acts on the key as well.
  event.stopPropagation();
  event.preventDefault();
});

main.addEventListener("click", ({ target }) => {
  const { bulk, select } = /** @type {HTMLElement} */ (target).dataset;
  if (bulk) actOnSelection(bulk);
  if (select === "all") selectRange(0, list.total - 1);
  if (select === "none") {
    clearSelection();
    element.focus();
  }
});

search.addEventListener("keydown", (event) => {
  if (event.isComposing || !["ArrowDown", "Enter"].includes(event.key)) return;
  event.preventDefault();
  element.focus();
});

function update() {
  const { key: newKey = "", total } = element.dataset;
  // A book that has left the list must not stay selected where nobody can see it.
  if (newKey !== key || Number(total) < list.total) clearSelection();
  if (newKey !== key) cursor = anchor = element.scrollTop = 0;
  key = newKey;
  list.update();
  cursor = Math.max(0, Math.min(cursor, list.total - 1));
  showSelection();
}

/**
 * Says whether the key was the list's.
 * @param {KeyboardEvent} event
 */
function handleKey({ key: name, shiftKey, ctrlKey, metaKey }) {
  const page = list.columns * list.linesInView;
  /** @type {Record<string, number | undefined>} */
  const steps = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -list.columns,
    ArrowDown: list.columns,
    PageUp: -page,
    PageDown: page,
    Home: -Infinity,
    End: Infinity,
  };
  const step = steps[name];
  if (ctrlKey || metaKey) {
    if (name === "a") selectRange(0, list.total - 1);
    return name === "a";
  }
  if (step) moveCursor(step, shiftKey);
  else if (name === "Enter") list.currentRow(cursor).then((row) => row && act("open", row.target));
  else if (name === " ") list.currentRow((anchor = cursor)).then((row) => row && toggle(row));
  else if (name === "Delete") actOnSelection("remove");
  else if (name === "Escape") clearSelection();
  else if (name === "/") search.focus();
  else return false;
  return true;
}

/**
 * @param {number} step
 * @param {boolean} isSelecting
 */
function moveCursor(step, isSelecting) {
  const from = cursor;
  anchor = cursor = Math.max(0, Math.min(list.total - 1, cursor + step));
  list.reveal(cursor);
  if (isSelecting) selectRange(from, cursor);
  else showSelection();
}

/** @param {ListRow} row */
function toggle({ id }) {
  if (!selected.delete(id)) selected.add(id);
  showSelection();
}

/**
 * Most of a long range has never been loaded, so the extension is asked for its ids.
 * @param {number} from
 * @param {number} to
 */
async function selectRange(from, to) {
  const range = { start: String(Math.min(from, to)), end: String(Math.max(from, to) + 1) };
  const started = generation;
  pendingRanges++;
  showSelection();
  const ids = await ask("ids", range).catch(() => []);
  pendingRanges--;
  if (started === generation) for (const id of ids) selected.add(id);
  showSelection();
}

function clearSelection() {
  selected = new Set();
  generation++;
  showSelection();
}

/** @param {string} action */
function actOnSelection(action) {
  if (selected.size > 0 && pendingRanges === 0) act(action, { ids: [...selected].join() });
}

function showSelection() {
  main.classList.toggle("selecting", selected.size > 0 || pendingRanges > 0);
  const label = /** @type {HTMLElement} */ (document.getElementById("selected"));
  const count = selected.size.toLocaleString("en");
  const words = pendingRanges > 0 ? "Selecting…" : `${count} selected`;
  if (label.textContent !== words) label.textContent = words;
  element.setAttribute("aria-activedescendant", `row-${cursor}`);
  list.draw();
}

/**
 * @param {HTMLElement} option
 * @param {number} index
 * @param {ListRow} [row]
 */
function decorate(option, index, row) {
  const attributes = {
    id: `row-${index}`,
    role: "option",
    class: index === cursor ? "cursor" : "",
    "aria-posinset": String(index + 1),
    "aria-setsize": String(list.total),
    "aria-selected": String(row !== undefined && selected.has(row.id)),
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (option.getAttribute(name) !== value) option.setAttribute(name, value);
  }
}
