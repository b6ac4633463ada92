// An EPUB, a section at a time, with the next and the last one ready.

import { TextIndex } from "./textIndex.mjs";
import { View } from "./view.mjs";

/** Of a screen, so that a line or two stay in sight. */
const STEP = 0.9;

export class EpubView extends View {
  #jumps = 0;

  get percent() {
    const shown = this.shown.get(this.spot.page);
    if (!shown) return 0;
    const { startPercent, endPercent } = shown.data;
    const share = this.#isAtEdge(1) ? 1 : this.spot.offset / Math.max(1, shown.index.length);
    return startPercent + (endPercent - startPercent) * Math.min(1, share);
  }

  /**
   * Resolves to whether it got there.
   * @param {Spot} spot
   */
  async go(spot) {
    const jump = ++this.#jumps;
    this.spot = spot;
    const data = await this.load(spot.page).catch((error) => this.fail(spot.page, error));
    if (!data || jump !== this.#jumps) return false;
    const shown = this.shown.get(spot.page) ?? this.#show(data);
    this.spot = { ...spot, offset: Math.min(spot.offset, shown.index.length) };
    if (spot.offset === Infinity) this.hold(() => this.content.getBoundingClientRect().bottom);
    else this.holdSpot(shown, spot);
    return true;
  }

  /**
   * Scrolls by a screen, or else gives the spot to turn to.
   * @param {number} by
   * @returns {Spot | undefined}
   */
  step(by) {
    if (this.#isAtEdge(by)) return { page: this.spot.page + by, offset: by > 0 ? 0 : Infinity };
    this.element.scrollTop += by * STEP * this.element.clientHeight;
    return undefined;
  }

  readPlace() {
    const [shown] = this.shown.values();
    if (!shown) return;
    const offset = this.element.scrollTop === 0 ? 0 : shown.index.offsetBelow(this.y);
    const top = () => (shown.index.box(offset) ?? this.content.getBoundingClientRect()).top;
    const gap = top() - this.y;
    this.spot = { page: shown.data.page, offset };
    this.hold(() => top() - gap);
  }

  /**
   * The block that a note's mark leads to.
   * @param {Spot} spot
   */
  async footnote(spot) {
    const article = articleOf(await this.load(spot.page));
    const start = new TextIndex(article).range(spot)?.startContainer.parentElement;
    return start?.closest("[role=doc-footnote]") ?? start?.closest("li, p, dd, div");
  }

  /** @param {number} direction */
  #isAtEdge(direction) {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    return (direction > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop) <= 1;
  }

  /** @param {FilePage} data */
  #show(data) {
    const { page } = data;
    const element = articleOf(data);
    const next = Object.assign(document.createElement("button"), { textContent: "Next Section" });
    next.dataset.turn = "1";
    this.content.replaceChildren(element, ...(page < this.count ? [next] : []));
    const shown = { data, element, index: new TextIndex(element) };
    this.shown = new Map([[page, shown]]);
    this.forget((number) => Math.abs(number - page) > 1);
    for (const near of [page + 1, page - 1]) if (near >= 1 && near <= this.count) this.load(near);
    this.announce("pages");
    return shown;
  }
}

/**
 * The server writes the HTML from an allow-list, and the content policy stands behind that.
 * @param {FilePage} data
 */
function articleOf({ html }) {
  return Object.assign(document.createElement("article"), { innerHTML: html ?? "" });
}
