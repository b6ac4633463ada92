// <book-cover book="7" source="…">: shows its children until the cover is in view and has come.

import { ask } from "./host.mjs";

/** Covers that are scrolled past faster than this are never asked for. Milliseconds. */
const DWELL = 80;
const MOST_CACHED_CHARACTERS = 48e6;

/** @type {Map<string, string>} Data URLs, with the one used longest ago first. */
const cache = new Map();
let cachedCharacters = 0;

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (target instanceof BookCover) target.setInView(isIntersecting);
  }
});

class BookCover extends HTMLElement {
  static observedAttributes = ["book", "source"];
  #root = this.attachShadow({ mode: "open" });
  /** @type {AbortController | undefined} */
  #loading;

  connectedCallback() {
    this.#start();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#start();
  }

  disconnectedCallback() {
    this.#stop();
  }

  /** @param {boolean} isInView */
  setInView(isInView) {
    this.#loading?.abort();
    if (!isInView) return;
    const { signal } = (this.#loading = new AbortController());
    setTimeout(() => signal.aborted || this.#load(signal), DWELL);
  }

  get #key() {
    return `${this.getAttribute("book")} ${this.getAttribute("source")}`;
  }

  #start() {
    this.#stop();
    const cached = cache.get(this.#key);
    this.#show(cached);
    if (!cached && this.getAttribute("source")) watcher.observe(this);
  }

  #stop() {
    watcher.unobserve(this);
    this.#loading?.abort();
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const values = { id: this.getAttribute("book") ?? "" };
    const address = await ask("cover", values, signal).catch(() => undefined);
    if (signal.aborted) return;
    watcher.unobserve(this);
    this.#show(address);
  }

  /** @param {string | undefined} address */
  #show(address) {
    if (!address) return this.#root.replaceChildren(document.createElement("slot"));
    remember(this.#key, address);
    const image = Object.assign(new Image(), { alt: "", decoding: "async", src: address });
    image.part.add("image");
    image.addEventListener("error", () => image.replaceWith(document.createElement("slot")));
    this.#root.replaceChildren(image);
  }
}

/**
 * @param {string} key
 * @param {string} address
 */
function remember(key, address) {
  cachedCharacters += address.length - (cache.get(key)?.length ?? 0);
  cache.delete(key);
  cache.set(key, address);
  for (const [oldKey, old] of cache) {
    if (cachedCharacters <= MOST_CACHED_CHARACTERS) break;
    cache.delete(oldKey);
    cachedCharacters -= old.length;
  }
}

customElements.define("book-cover", BookCover);
