// The book in the reader's tab: where one is in it, and what is done to its words.

import { ask } from "../host.mjs";
import { act } from "../page.mjs";
import { EpubView } from "./epubView.mjs";
import { Finder } from "./finder.mjs";
import { drawMarks, quoteAt } from "./marks.mjs";
import { PdfView } from "./pdfView.mjs";
import { selectedSpans, selectedText } from "./selection.mjs";

/** Scrolling this many screens from what was looked up is reading again. */
const LOOKING_DISTANCE = 2;
/** Milliseconds between reports of the place while scrolling. */
const REPORT_INTERVAL = 150;
/** Enough of a quote to find it by. */
const TELLING_WORDS = 8;

export class OpenBook {
  /** @type {Spot[]} Where each jump came from. */
  #trail = [];
  /** @type {number | undefined} Screens from what was looked up, and nothing while reading. */
  #strayed;
  /** @type {Record<string, string | undefined>} */
  #seen = {};
  #report = 0;
  #problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
  #footnote = /** @type {HTMLElement} */ (document.getElementById("footnote"));

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.view = element.dataset.kind === "pdf" ? new PdfView(element) : new EpubView(element);
    this.finder = new Finder(this.view, (spot) => (spot ? this.visit(spot) : this.#mark()));
    /** @type {(name: string, listener: (detail: any) => unknown) => void} */
    const on = (name, listener) =>
      element.addEventListener(name, (event) =>
        listener(/** @type {CustomEvent} */ (event).detail),
      );
    on("pages", () => this.#mark());
    on("failed", (message) => (this.#problem.textContent = message));
    on("moved", (screens) => this.#follow(screens));
    element.addEventListener("click", (event) => this.#click(event));
  }

  /** Takes up what the extension has changed. */
  update() {
    const [seen, data] = [this.#seen, (this.#seen = { ...this.element.dataset })];
    const isNew = (/** @type {string} */ key) => key in seen && seen[key] !== data[key];
    this.element.style.setProperty("--zoom", String((Number(data.zoom) || 100) / 100));
    if (isNew("pixels") && this.view instanceof PdfView) this.view.redraw();
    if (isNew("notes")) this.view.reloadQuotes();
    if (seen.jump === data.jump) return;
    const { isLooking, ...spot } = JSON.parse(data.spot ?? "");
    this.#strayed = isLooking ? 0 : undefined;
    this.finder.current = spot.length ? spot : undefined;
    this.#go(spot, false);
  }

  /**
   * Goes on reading at another spot.
   * @param {Spot} spot
   */
  read(spot) {
    this.#strayed = undefined;
    return this.#go(spot, true);
  }

  /** @param {Spot} spot */
  jump(spot) {
    this.#trail.push(this.view.spot);
    return this.read(spot);
  }

  /**
   * A look at a note or a match does not move the place where reading stopped.
   * @param {Spot} spot
   */
  visit(spot) {
    if (this.#strayed === undefined) this.#trail.push(this.view.spot);
    this.#strayed = 0;
    return this.#go(spot, false);
  }

  /** @param {string} quote One that knows no page of the file. */
  async visitWords(quote) {
    const query = quote.split(/\s+/).slice(0, TELLING_WORDS).join(" ");
    const [match] = (await ask("find", { query }).catch(() => ({ items: [] }))).items;
    if (match) await this.visit(match);
    else this.#problem.textContent = "These words were not found in this file.";
  }

  back() {
    const spot = this.#trail.pop();
    if (spot) this.read(spot);
  }

  /** @param {number} by Pages of the file. */
  turn(by) {
    return this.read({ page: this.view.spot.page + by, offset: 0 });
  }

  /** @param {number} by Pages of a PDF, or screens of an EPUB. */
  step(by) {
    const spot = this.view.step(by);
    if (spot && spot.page >= 1 && spot.page <= this.view.count) this.read(spot);
  }

  /** @param {string} action `quote`, `comment` or `note`. */
  write(action) {
    const [span] = selectedSpans(this.view);
    if (!span && action !== "note") {
      this.#problem.textContent = "Select some words first: drag over them, or press S.";
      return;
    }
    const { page, offset } = span ?? this.view.spot;
    const quote = action !== "note" && { text: selectedText(this.view), length: span.length };
    act(action, asValues({ page, offset, ...quote }));
    this.#problem.textContent = "";
    document.getSelection()?.removeAllRanges();
  }

  toggleBookmark() {
    this.#tell(false);
    act("toggleBookmark");
  }

  dispose() {
    clearTimeout(this.#report);
    this.view.dispose();
  }

  /**
   * @param {Spot} spot
   * @param {boolean} isReading
   */
  async #go({ page, offset, length }, isReading) {
    this.#problem.textContent = "";
    const within = Math.max(1, Math.min(this.view.count, page));
    if (!(await this.view.go({ page: within, offset, length }))) return;
    this.#mark();
    this.#tell(isReading);
  }

  #mark() {
    drawMarks(this.view, this.finder.matches, this.finder.current);
  }

  /** @param {number} screens */
  #follow(screens) {
    if (this.#strayed !== undefined) this.#strayed += screens;
    if (Math.abs(this.#strayed ?? 0) > LOOKING_DISTANCE) this.#strayed = undefined;
    this.#report ||= setTimeout(() => this.#tell(this.#strayed === undefined), REPORT_INTERVAL);
  }

  /** @param {boolean} isReading */
  #tell(isReading) {
    clearTimeout(this.#report);
    this.#report = 0;
    const { view } = this;
    const { page, offset } = view.spot;
    const shown = view.shown.get(page);
    const end = shown?.index.offsetBelow(view.y + view.element.clientHeight) ?? offset;
    const place = { page, offset, end, percent: view.percent, label: shown?.data.label ?? "" };
    act("moved", asValues({ ...place, isReading, hasTrail: this.#trail.length > 0 }));
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link?.dataset.page) {
      const id = !link && selectedSpans(this.view).length === 0 && quoteAt(this.view, event);
      return id ? act("editNote", { id: String(id) }) : undefined;
    }
    event.preventDefault();
    event.stopPropagation();
    const spot = { page: Number(link.dataset.page), offset: Number(link.dataset.offset) };
    return link.role === "doc-noteref" ? this.#showFootnote(spot) : this.jump(spot);
  }

  /** @param {Spot} spot */
  async #showFootnote(spot) {
    const { view } = this;
    const note = view instanceof EpubView && (await view.footnote(spot).catch(() => undefined));
    if (!note) return this.jump(spot);
    this.#footnote.replaceChildren(...note.childNodes);
    this.#footnote.showPopover();
  }
}

/** @param {Record<string, unknown>} values */
function asValues(values) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, String(value)]));
}
