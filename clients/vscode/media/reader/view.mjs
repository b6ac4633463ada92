// What the views of a PDF and of an EPUB share: their pages, and a place that survives layout.

import { ask } from "../host.mjs";

/**
 * @typedef {object} Shown
 * @property {FilePage} data
 * @property {HTMLElement} element
 * @property {import("./textIndex.mjs").TextIndex} index
 */

/**
 * Its element gets the events "pages" when their text or quotes change, "moved" with the distance
 * in screens when the user scrolls, and "failed" with a message.
 */
export class View {
  /** @type {Map<number, Shown>} */
  shown = new Map();
  /** @type {Spot} At the top of the window, or where the last jump led. */
  spot = { page: 1, offset: 0 };
  content = document.createElement("div");
  /** @type {Map<number, {page: Promise<FilePage>, loading: AbortController}>} */
  #pages = new Map();
  /** Gives the scroll position that shows the same place in the present layout. */
  #anchor = () => 0;
  #top = 0;
  #height = 0;
  #resizing = new ResizeObserver(() => this.#restore());

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.count = Number(element.dataset.pages);
    element.replaceChildren(this.content);
    element.addEventListener("scroll", () => this.#follow());
    for (const part of [element, this.content]) this.#resizing.observe(part);
  }

  /** Of the window's upper edge. */
  get y() {
    return this.element.getBoundingClientRect().top;
  }

  /** @param {number} number */
  load(number) {
    const known = this.#pages.get(number);
    if (known) return known.page;
    const loading = new AbortController();
    /** @type {Promise<FilePage>} */
    const page = ask("page", { page: String(number) }, loading.signal);
    this.#pages.set(number, { page, loading });
    page.catch(() => loading.signal.aborted || this.#pages.delete(number));
    return page;
  }

  /** @param {(number: number) => boolean} isUnwanted */
  forget(isUnwanted) {
    for (const [number, { loading }] of this.#pages) {
      if (!isUnwanted(number)) continue;
      this.#pages.delete(number);
      loading.abort();
    }
  }

  async reloadQuotes() {
    const reloads = [...this.#pages].map(async ([number, { page }]) => {
      const data = await page;
      data.quotes = await ask("quotes", { page: String(number) });
    });
    await Promise.allSettled(reloads);
    this.announce("pages");
  }

  /**
   * @param {"pages" | "moved" | "failed"} name
   * @param {unknown} [detail]
   */
  announce(name, detail) {
    this.element.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /**
   * @param {number} number
   * @param {unknown} error
   */
  fail(number, error) {
    if (!(error instanceof Error) || error.name === "AbortError") return;
    this.announce("failed", `Page ${number} cannot be shown. ${error.message}`);
  }

  /**
   * Keeps a height of the content at the window's upper edge, until the user scrolls.
   * @param {() => number} y
   */
  hold(y) {
    this.#anchor = () => this.element.scrollTop + y() - this.y;
    this.#restore();
  }

  /**
   * Holds a spot in a page that is shown. Words are put a little down, with their context above.
   * @param {Shown} shown
   * @param {Spot} spot
   */
  holdSpot({ element, index }, { offset, length }) {
    this.hold(() => {
      const box = offset > 0 || length ? index.box(offset) : undefined;
      if (!box) return element.getBoundingClientRect().top;
      return box.top - (length ? this.element.clientHeight / 4 : 4);
    });
  }

  /** Sets `spot` from what is in the window, and holds that. */
  readPlace() {}

  dispose() {
    this.#resizing.disconnect();
    this.forget(() => true);
  }

  #restore() {
    // A hidden tab has no layout.
    if (this.element.clientHeight === 0) return;
    const top = this.#anchor();
    // Setting it at all would stop a smooth scroll.
    if (Math.abs(top - this.element.scrollTop) >= 1) this.element.scrollTop = top;
    [this.#top, this.#height] = [this.element.scrollTop, this.element.scrollHeight];
  }

  #follow() {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    if (scrollHeight !== this.#height) return this.#restore();
    const distance = scrollTop - this.#top;
    if (distance === 0) return;
    this.readPlace();
    this.announce("moved", distance / clientHeight);
  }
}
