// The reader's keys and buttons.

import { act, main } from "./page.mjs";
import { OpenBook } from "./reader/openBook.mjs";
import { moveSelection, select, selectedSpans, selectedText } from "./reader/selection.mjs";

/** Of a PDF's page at 100%, as in reader.css. Pixels. */
const PAGE_WIDTH = 800;

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  "+": () => zoomBy("1"),
  "=": () => zoomBy("1"),
  "-": () => zoomBy("-1"),
  0: () => act("zoom", { value: "width" }),
  "[": () => book.turn(-1),
  "]": () => book.turn(1),
  "/": startFinding,
  b: () => book.toggleBookmark(),
  c: () => book.write("comment"),
  g: () => /** @type {HTMLInputElement} */ (find("#page-number")).select(),
  m: () => togglePanel("notes"),
  n: () => book.write("note"),
  o: () => togglePanel("contents"),
  q: () => book.write("quote"),
  s: startSelecting,
  home: () => book.jump({ page: 1, offset: 0 }),
  end: () => book.jump({ page: Infinity, offset: 0 }),
  backspace: () => book.back(),
  escape: () => {
    document.getSelection()?.removeAllRanges();
    book.element.focus();
  },
};

/** @type {Record<string, ["word" | "sentence", number] | undefined>} */
const ARROWS = {
  ArrowLeft: ["word", -1],
  ArrowRight: ["word", 1],
  ArrowUp: ["sentence", -1],
  ArrowDown: ["sentence", 1],
};

await new Promise((resolve) => main.addEventListener("shown", resolve, { once: true }));
let book = new OpenBook(find("#sheet"));
/** The panel that a key has asked for, which gets the focus once it is there. */
let wantedPanel = "";
update();
main.addEventListener("shown", update);

document.addEventListener("keydown", (event) => {
  const run = event.isComposing ? undefined : commandFor(event);
  if (!run) return;
  // Otherwise VS Code acts on the key as well.
  event.stopPropagation();
  event.preventDefault();
  run();
});

main.addEventListener("click", ({ target }) => {
  const data = /** @type {Element} */ (target).closest("button")?.dataset ?? {};
  const [page, offset, length] = [data.page, data.offset, data.length].map((one) =>
    Number(one ?? 0),
  );
  if (data.write) book.write(data.write);
  else if (data.turn) book.turn(Number(data.turn));
  else if (data.go === "contents") book.jump({ page, offset });
  else if (data.go === "note" && page) book.visit({ page, offset, length });
  else if (data.go === "note") book.visitWords(data.words ?? "");
  else if (data.go === "back") book.back();
  else if (data.zoomBy) return zoomBy(data.zoomBy);
  else return undefined;
  return book.element.focus({ preventScroll: true });
});

// A press on a button would otherwise drop the selection that it is to quote.
main.addEventListener("mousedown", (event) => {
  if (/** @type {Element} */ (event.target).closest("[data-write]")) event.preventDefault();
});

document.addEventListener("selectionchange", () => {
  main.classList.toggle("selecting", selectedSpans(book.view).length > 0);
});

document.addEventListener("copy", (event) => {
  const text = book.element.dataset.kind === "pdf" && selectedText(book.view);
  if (!text) return;
  event.clipboardData?.setData("text/plain", text);
  event.preventDefault();
});

// Once a note is saved, the keys go on turning pages.
main.addEventListener("focuslost", (event) => {
  event.preventDefault();
  find("#sheet").focus();
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) book.element.focus();
});

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement} */ (main.querySelector(selector));
}

function update() {
  if (book.element !== find("#sheet")) {
    book.dispose();
    book = new OpenBook(find("#sheet"));
  }
  book.update();
  const current = main.querySelector("#contents [aria-current=true]");
  if (!main.querySelector("#panel:hover")) current?.scrollIntoView({ block: "nearest" });
  const panel = wantedPanel && main.querySelector(`#${wantedPanel}:not([hidden])`);
  if (!panel) return;
  wantedPanel = "";
  const first = panel.querySelector("[aria-current=true]") ?? panel.querySelector("button:enabled");
  if (first instanceof HTMLElement) first.focus();
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function commandFor(event) {
  const { key, shiftKey } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  const direction = shiftKey ? -1 : 1;
  if (event.ctrlKey || event.metaKey)
    return key === "f" && !event.altKey ? startFinding : undefined;
  if (key === "F3" || (target.id === "find" && key === "Enter")) {
    return () => book.finder.step(direction);
  }
  if (target.id === "page-number" && key === "Enter") return goToTypedPage;
  if (event.altKey || target.closest("form") || main.querySelector(":popover-open"))
    return undefined;
  if (target.closest("input, select") && key !== "Escape") return undefined;
  return KEYS[key.toLowerCase()] ?? (book.element.contains(target) ? move(event) : undefined);
}

/** @param {KeyboardEvent} event */
function move({ key, shiftKey, target }) {
  const { element, view } = book;
  const arrow = ARROWS[key];
  if (arrow && selectedSpans(view).length > 0) return () => moveSelection(view, ...arrow, shiftKey);
  const step = (/** @type {number} */ by) => () => book.step(by);
  const rightward = element.scrollWidth - element.clientWidth - element.scrollLeft;
  if (key === "ArrowRight") return rightward > 1 ? undefined : step(1);
  if (key === "ArrowLeft") return element.scrollLeft > 0 ? undefined : step(-1);
  if (element.dataset.kind === "pdf" || target !== element) return undefined;
  if (key === "PageUp" || (key === " " && shiftKey)) return step(-1);
  return key === "PageDown" || key === " " ? step(1) : undefined;
}

function goToTypedPage() {
  const page = Math.round(Number(/** @type {HTMLInputElement} */ (find("#page-number")).value));
  book.element.focus();
  if (page) book.jump({ page, offset: 0 });
}

function startFinding() {
  act("showPanel", { value: "found" });
  /** @type {HTMLInputElement} */ (find("#find")).select();
}

/** From the match that was found last if it is in sight, and otherwise from the first word. */
function startSelecting() {
  const { view, finder, element } = book;
  element.focus();
  const isAtMatch = ({ page, offset } = view.spot) =>
    finder.current?.page === page && finder.current.offset === offset;
  if (finder.current && isAtMatch()) select(view, finder.current);
  else moveSelection(view, "word", 1, false);
}

/** @param {string} name */
function togglePanel(name) {
  const isIn = main.querySelector(`#${name}:focus-within`) !== null;
  wantedPanel = isIn ? "" : name;
  act("showPanel", { value: wantedPanel });
  if (isIn) book.element.focus();
}

/** @param {string} by */
function zoomBy(by) {
  const width = main.querySelector(".page")?.clientWidth;
  const percent = width ? (100 * width) / PAGE_WIDTH : book.element.dataset.zoom;
  act("zoomBy", { by, percent: String(percent) });
}
