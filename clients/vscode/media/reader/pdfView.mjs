// A PDF as one long scroll. A page near the window has its picture, under unseen words to select.

import { TextIndex, firstThat } from "./textIndex.mjs";
import { View } from "./view.mjs";

/** As in reader.css. */
const WORD_FONT = "100px sans-serif";
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = WORD_FONT;

export class PdfView extends View {
  /** @type {Set<number>} */
  #near = new Set();
  #jumps = 0;
  #boxes;
  #watcher;

  /** @param {HTMLElement} element */
  constructor(element) {
    super(element);
    const options = { root: element, rootMargin: "150% 0px 300%" };
    this.#watcher = new IntersectionObserver((entries) => this.#follow(entries), options);
    this.#boxes = Array.from({ length: this.count }, (_, index) => {
      const box = this.content.appendChild(document.createElement("div"));
      box.className = "page";
      box.dataset.number = String(index + 1);
      this.#watcher.observe(box);
      return box;
    });
  }

  get percent() {
    return (100 * this.spot.page) / this.count;
  }

  /**
   * Resolves to whether it got there.
   * @param {Spot} spot
   */
  async go(spot) {
    const jump = ++this.#jumps;
    this.spot = spot;
    this.#holdShare(spot.page, 0);
    const shown = this.shown.get(spot.page) ?? (await this.#draw(spot.page));
    if (jump !== this.#jumps) return false;
    if (shown) this.holdSpot(shown, spot);
    return true;
  }

  /**
   * @param {number} by
   * @returns {Spot | undefined}
   */
  step(by) {
    return { page: this.spot.page + by, offset: 0 };
  }

  readPlace() {
    this.#jumps++;
    const { y } = this;
    const isIn = (/** @type {number} */ at) => this.#boxes[at].getBoundingClientRect().bottom > y;
    const page = Math.min(this.count, 1 + firstThat(this.count, isIn));
    const { top, height } = this.#boxes[page - 1].getBoundingClientRect();
    const index = this.shown.get(page)?.index;
    const offset = index?.offsetBelow(y) ?? 0;
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    // Below its last word a page has been read, and a short last page never reaches the top.
    if (scrollHeight - clientHeight - scrollTop <= 1) this.spot = { page: this.count, offset: 0 };
    else if (offset > 0 && offset === index?.length && page < this.count) {
      this.spot = { page: page + 1, offset: 0 };
    } else this.spot = { page, offset };
    this.#holdShare(page, (y - top) / height);
  }

  /** After a zoom. The old pictures stay until the sharper ones have come. */
  redraw() {
    this.forget(() => true);
    for (const number of this.#near) this.#draw(number);
  }

  dispose() {
    super.dispose();
    this.#watcher.disconnect();
  }

  /**
   * @param {number} page
   * @param {number} share Of its height.
   */
  #holdShare(page, share) {
    this.hold(() => {
      const { top, height } = this.#boxes[page - 1].getBoundingClientRect();
      return top + share * height;
    });
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #follow(entries) {
    if (this.element.clientHeight === 0) return;
    for (const { target, isIntersecting } of entries) {
      const number = Number(/** @type {HTMLElement} */ (target).dataset.number);
      if (isIntersecting) this.#near.add(number);
      else this.#near.delete(number);
    }
    const isFar = (/** @type {number} */ page) => !this.#near.has(page) && page !== this.spot.page;
    this.forget(isFar);
    for (const [number, { element }] of this.shown) {
      if (!isFar(number) || document.getSelection()?.containsNode(element, true)) continue;
      this.shown.delete(number);
      element.replaceChildren();
    }
    const distance = (/** @type {number} */ page) => Math.abs(page - this.spot.page - 0.3);
    const wanted = [...this.#near].filter((number) => !this.shown.has(number));
    for (const number of wanted.sort((a, b) => distance(a) - distance(b))) this.#draw(number);
  }

  /** @param {number} number */
  async #draw(number) {
    const image = Object.assign(new Image(), { alt: "", draggable: false });
    try {
      const data = await this.load(number);
      image.src = data.image ?? "";
      await image.decode();
      return this.#place(data, image);
    } catch (error) {
      return void this.fail(number, error);
    }
  }

  /**
   * @param {FilePage} data
   * @param {HTMLImageElement} image
   */
  #place(data, image) {
    const element = this.#boxes[data.page - 1];
    const old = this.shown.get(data.page);
    if (old) {
      if (old.data !== data) element.querySelector("img")?.replaceWith(image);
      return Object.assign(old, { data });
    }
    const shape = image.naturalWidth / image.naturalHeight;
    // The pages that have not been seen are taken to be like the first that was.
    const isFirst = !this.content.style.getPropertyValue("--shape");
    for (const part of isFirst ? [this.content, element] : [element]) {
      part.style.setProperty("--shape", String(shape));
    }
    const words = [...(data.words ?? [])].sort((a, b) => a.offset - b.offset);
    element.replaceChildren(image);
    for (const word of words) element.append(wordElement(word, shape));
    const shown = { data, element, index: new TextIndex(element) };
    this.shown.set(data.page, shown);
    this.announce("pages");
    return shown;
  }
}

/**
 * It is stretched over the printed word, so that a selection covers the letters that it holds.
 * @param {Almanac.PageWord} word
 * @param {number} shape The page's width over its height.
 */
function wordElement({ text, box, offset }, shape) {
  const span = Object.assign(document.createElement("span"), { textContent: `${text} ` });
  const [width, height] = [box.right - box.left, (box.bottom - box.top) / shape];
  const isTurned = text.length > 3 && height > 1.2 * width;
  const [along, across] = isTurned ? [height, width] : [width, height];
  const stretch = along / ((across * ruler.measureText(text).width) / 100 || 1);
  span.dataset.start = String(offset);
  Object.assign(span.style, {
    left: `${100 * box.left}%`,
    top: `${100 * box.top}%`,
    fontSize: `${100 * across}cqw`,
    writingMode: isTurned ? "vertical-lr" : "",
    scale: isTurned ? `1 ${stretch}` : `${stretch} 1`,
  });
  return span;
}
