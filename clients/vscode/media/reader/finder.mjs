// Find, through the whole book: its box, its count and its list.

import { ask } from "../host.mjs";

/** The others are still marked, and reached with Enter. */
const MOST_LISTED = 500;

export class Finder {
  /** @type {Almanac.FileMatch[]} */
  matches = [];
  /** @type {Spot | undefined} The match, or the words of a search hit, that is marked apart. */
  current;
  #total = 0;
  #searching = new AbortController();
  #box = /** @type {HTMLInputElement} */ (document.getElementById("find"));
  #count = /** @type {HTMLElement} */ (document.getElementById("find-count"));
  #list = /** @type {HTMLElement} */ (document.getElementById("matches"));
  #view;
  #visit;

  /**
   * @param {import("./view.mjs").View} view
   * @param {(spot?: Spot) => unknown} visit Redraws the marks, and shows the spot if there is one.
   */
  constructor(view, visit) {
    this.#view = view;
    this.#visit = visit;
    this.#box.addEventListener("input", () => this.#search());
    this.#list.addEventListener("click", ({ target }) => {
      const index = /** @type {Element} */ (target).closest("button")?.dataset.match;
      if (index) this.#choose(Number(index));
    });
  }

  /** @param {number} by */
  step(by) {
    const { length } = this.matches;
    const index = this.matches.findIndex((match) => match === this.current);
    if (length > 0) this.#choose((index + by + length) % length);
  }

  clear() {
    this.#box.value = "";
    this.#search();
  }

  async #search() {
    this.#searching.abort();
    const { signal } = (this.#searching = new AbortController());
    const query = this.#box.value.trim();
    try {
      const found = query ? await ask("find", { query }, signal) : { items: [], total: 0 };
      [this.matches, this.#total] = [found.items, found.total];
    } catch (error) {
      if (!signal.aborted) this.#count.textContent = /** @type {Error} */ (error).message;
      return;
    }
    this.#list.replaceChildren(...this.matches.slice(0, MOST_LISTED).map(rowOf));
    const { page, offset } = this.#view.spot;
    const next = this.matches.findIndex((one) => (one.page - page || one.offset - offset) >= 0);
    this.#choose(Math.max(0, next));
  }

  /** @param {number} index */
  #choose(index) {
    this.current = this.matches[index];
    const [place, total] = [index + 1, this.#total].map((number) => number.toLocaleString("en"));
    const nothing = this.#box.value.trim() && "Not found";
    this.#count.textContent = this.current ? `${place} of ${total}` : nothing;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.#list.querySelector(`[data-match="${index}"]`);
    row?.setAttribute("aria-current", "true");
    row?.scrollIntoView({ block: "nearest" });
    this.#visit(this.current);
  }
}

/**
 * @param {Almanac.FileMatch} match
 * @param {number} index
 */
function rowOf({ snippet, label, page }, index) {
  const row = document.createElement("li");
  const button = row.appendChild(document.createElement("button"));
  const span = (/** @type {Partial<HTMLElement>} */ properties) =>
    Object.assign(document.createElement("span"), properties);
  button.dataset.match = String(index);
  button.append(
    span({ textContent: snippet, dir: "auto" }),
    span({ textContent: label ?? String(page), className: "total" }),
  );
  return row;
}
