// The reader's keys, zoom and quoting.

import { act, main } from "./page.mjs";

/** Of a PDF's page at 100%, as in reader.css. Pixels. */
const PAGE_WIDTH = 800;

/** @type {Record<string, (() => void) | undefined>} */
const LETTERS = {
  "+": () => zoomBy("1"),
  "=": () => zoomBy("1"),
  "-": () => zoomBy("-1"),
  0: () => act("zoom", { value: "width" }),
  b: () => act("toggleBookmark"),
  g: () => /** @type {HTMLInputElement} */ (find("#page-number")).select(),
  n: () => write("note"),
  o: () => act("toggleOutline"),
  q: () => write("quote"),
  t: () => act("toggleText"),
};

let shownPage = "";
let startsAtEnd = false;

main.addEventListener("shown", () => {
  const sheet = find("#sheet");
  const { page = "", zoom } = sheet.dataset;
  main.style.setProperty("--zoom", String((Number(zoom) || 100) / 100));
  if (page === shownPage) return;
  shownPage = page;
  sheet.scrollTo(0, startsAtEnd ? sheet.scrollHeight : 0);
  startsAtEnd = false;
  sheet.querySelector("mark")?.scrollIntoView({ block: "center" });
  main.querySelector("#outline [aria-current=true]")?.scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isNumberTyped = target.id === "page-number" && ["Enter", "Escape"].includes(event.key);
  if (isNumberTyped) find("#sheet").focus();
  if (target.closest("form, input, select")) return;
  const run = LETTERS[event.key.toLowerCase()] ?? (target.id === "words" ? undefined : move(event));
  if (!run) return;
  event.preventDefault();
  run();
});

main.addEventListener("click", ({ target }) => {
  const data = /** @type {Element} */ (target).closest("button")?.dataset;
  if (data?.write) write(data.write);
  if (data?.zoomBy) zoomBy(data.zoomBy);
});

// Once a note is saved or the text is put away, the keys go on turning pages.
main.addEventListener("focuslost", (event) => {
  event.preventDefault();
  find("#sheet").focus();
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) find("#sheet")?.focus();
});

main.addEventListener("beforeinput", (event) => {
  if (/** @type {Element} */ (event.target).id === "words") event.preventDefault();
});

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement} */ (main.querySelector(selector));
}

/**
 * Keys that scroll do so until the page's edge, and then turn it.
 * @param {KeyboardEvent} event
 */
function move({ key, shiftKey, target }) {
  const sheet = find("#sheet");
  const turn = (/** @type {number} */ by) => () => act("turn", { by: String(by) });
  const isWide = sheet.scrollWidth > sheet.clientWidth && target === sheet;
  const rightward = sheet.scrollWidth - sheet.clientWidth - sheet.scrollLeft;
  if (key === "ArrowRight") return isWide && rightward > 1 ? undefined : turn(1);
  if (key === "ArrowLeft") return isWide && sheet.scrollLeft > 0 ? undefined : turn(-1);
  if (key === "Home") return turn(-Infinity);
  if (key === "End") return turn(Infinity);
  if (target !== sheet) return undefined;
  if (key === "PageUp" || (key === " " && shiftKey)) {
    startsAtEnd = sheet.scrollTop === 0;
    return startsAtEnd ? turn(-1) : undefined;
  }
  startsAtEnd = false;
  const isAtEnd = sheet.scrollHeight - sheet.clientHeight - sheet.scrollTop <= 1;
  return (key === "PageDown" || key === " ") && isAtEnd ? turn(1) : undefined;
}

/** @param {string} by */
function zoomBy(by) {
  const width = find("#sheet").querySelector("img")?.clientWidth;
  const percent = width ? (100 * width) / PAGE_WIDTH : find("#sheet").dataset.zoom;
  act("zoomBy", { by, percent: String(percent) });
}

/** @param {string} kind */
function write(kind) {
  const words = /** @type {HTMLTextAreaElement | null} */ (main.querySelector("#words"));
  const selection = words?.value.slice(words.selectionStart, words.selectionEnd);
  let text = kind === "quote" ? selection || String(document.getSelection()) : "";
  // A PDF's lines end where the paper does.
  if (find("#sheet").querySelector("img")) text = text.replace(/(?<!\n)\n(?!\n)/g, " ");
  // A picture has no words to select, so they are shown first.
  if (kind === "quote" && !text.trim() && !words) act("showText");
  else act("write", { kind, text: text.trim() });
}
