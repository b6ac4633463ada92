// A list or grid of any length, of which only the rows in view exist.

import { ask } from "./host.mjs";
import { patch } from "./patch.mjs";

const CHUNK = 100;
/** Browsers cap an element's height, so a longer list scrolls faster than its scrollbar. Pixels. */
const TALLEST = 15e6;
const SPARE_LINES = 2;

export class VirtualList {
  total = 0;
  columns = 1;
  /** @type {Map<number, {rows: ListRow[], version: string}>} An old one shows until renewed. */
  #chunks = new Map();
  /** @type {Map<number, AbortController>} */
  #requests = new Map();
  /** @type {Map<number, {element: HTMLElement, row?: ListRow}>} */
  #shown = new Map();
  #canvas = document.createElement("div");
  #lineHeight = 1;
  #version = "";
  #layout = "";
  #element;
  #decorate;

  /**
   * @param {HTMLElement} element Its style gives `--line-height`, and a grid's `--least-width`.
   * @param {(element: HTMLElement, index: number, row?: ListRow) => void} decorate
   */
  constructor(element, decorate) {
    this.#element = element;
    this.#decorate = decorate;
    this.#canvas.role = "presentation";
    element.append(this.#canvas);
    element.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.#measure()).observe(element);
  }

  get linesInView() {
    return Math.max(1, Math.floor(this.#element.clientHeight / this.#lineHeight));
  }

  /** Takes in what the element's data now says. */
  update() {
    const { total, version = "", layout = "" } = this.#element.dataset;
    if (version === this.#version) return;
    for (const request of this.#requests.values()) request.abort();
    this.#requests.clear();
    if (layout !== this.#layout) this.#chunks.clear();
    [this.total, this.#version, this.#layout] = [Number(total), version, layout];
    this.#measure();
  }

  /** @param {number} index */
  row(index) {
    return this.#chunks.get(Math.floor(index / CHUNK))?.rows[index % CHUNK];
  }

  /**
   * The row of the present list, even if it has not come yet.
   * @param {number} index
   * @returns {Promise<ListRow | undefined>}
   */
  async currentRow(index) {
    const isCurrent = this.#chunks.get(Math.floor(index / CHUNK))?.version === this.#version;
    return isCurrent ? this.row(index) : (await ask("rows", { offset: `${index}`, limit: "1" }))[0];
  }

  /** @param {number} index */
  reveal(index) {
    const top = Math.floor(index / this.columns) * this.#lineHeight;
    const least = top + this.#lineHeight - this.#element.clientHeight;
    const position = Math.min(top, Math.max(least, this.#element.scrollTop * this.#speed));
    this.#element.scrollTop = position / this.#speed;
    this.draw();
  }

  draw() {
    const { scrollTop, clientHeight } = this.#element;
    const position = scrollTop * this.#speed;
    const firstLine = Math.max(0, Math.floor(position / this.#lineHeight) - SPARE_LINES);
    const endLine = Math.ceil((position + clientHeight) / this.#lineHeight) + SPARE_LINES;
    const [start, end] = [firstLine * this.columns, Math.min(this.total, endLine * this.columns)];
    for (const [index, { element }] of this.#shown) {
      if (index >= start && index < end) continue;
      element.remove();
      this.#shown.delete(index);
    }
    // Backwards, so that each new element can go before the next and they stay in reading order.
    for (let index = end - 1; index >= start; index--) this.#place(index, scrollTop - position);
    this.#fetch(Math.floor(start / CHUNK), Math.ceil(end / CHUNK));
  }

  get #height() {
    return Math.ceil(this.total / this.columns) * this.#lineHeight;
  }

  get #speed() {
    const view = this.#element.clientHeight;
    return this.#height > TALLEST ? (this.#height - view) / (TALLEST - view) : 1;
  }

  #measure() {
    if (this.#element.clientWidth === 0) return;
    const style = getComputedStyle(this.#element);
    const pixels = (/** @type {string} */ name) => parseFloat(style.getPropertyValue(name));
    const position = this.#element.scrollTop * this.#speed;
    const first = Math.round(position / this.#lineHeight) * this.columns;
    const columns = Math.floor(this.#canvas.clientWidth / pixels("--least-width")) || 1;
    const isReshaped = columns !== this.columns || pixels("--line-height") !== this.#lineHeight;
    [this.columns, this.#lineHeight] = [columns, pixels("--line-height")];
    this.#canvas.style.setProperty("--columns", String(columns));
    this.#canvas.style.height = `${Math.min(this.#height, TALLEST)}px`;
    if (isReshaped) {
      this.#element.scrollTop = (Math.floor(first / columns) * this.#lineHeight) / this.#speed;
    }
    this.draw();
  }

  /**
   * @param {number} index
   * @param {number} shift
   */
  #place(index, shift) {
    let shown = this.#shown.get(index);
    if (!shown) {
      this.#shown.set(index, (shown = { element: document.createElement("div") }));
      this.#canvas.insertBefore(shown.element, this.#shown.get(index + 1)?.element ?? null);
    }
    const [{ element }, row] = [shown, this.row(index)];
    if (row?.html !== shown.row?.html) patch(element, row?.html ?? "");
    shown.row = row;
    element.style.top = `${Math.floor(index / this.columns) * this.#lineHeight + shift}px`;
    element.style.left = `${(100 * (index % this.columns)) / this.columns}%`;
    this.#decorate(element, index, row);
  }

  /**
   * @param {number} start The first chunk in view.
   * @param {number} end
   */
  #fetch(start, end) {
    const isNear = (/** @type {number} */ chunk) => chunk >= start - 2 && chunk < end + 2;
    for (const chunk of this.#chunks.keys()) if (!isNear(chunk)) this.#chunks.delete(chunk);
    // Two at a time, so that dragging the scrollbar does not queue every chunk that it passes.
    for (let chunk = start; chunk < end && this.#requests.size < 2; chunk++) {
      const isKnown = this.#chunks.get(chunk)?.version === this.#version;
      if (!isKnown && !this.#requests.has(chunk)) this.#request(chunk);
    }
  }

  /** @param {number} chunk */
  async #request(chunk) {
    const request = new AbortController();
    this.#requests.set(chunk, request);
    const window = { offset: String(chunk * CHUNK), limit: String(CHUNK) };
    // After a failure the rows stay blank until the next version, which a restart also brings.
    const rows = await ask("rows", window, request.signal).catch(() => []);
    if (request.signal.aborted) return;
    this.#requests.delete(chunk);
    this.#chunks.set(chunk, { rows, version: this.#version });
    this.draw();
  }
}
