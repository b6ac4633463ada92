/** The unsaved forms of a page, by id. They outlive its tab and the window. */
class Drafts {
  /** @type {Record<string, Draft>} */
  all;
  #memory;
  #key;

  /**
   * @param {import("vscode").Memento} memory
   * @param {string} page
   */
  constructor(memory, page) {
    this.#memory = memory;
    this.#key = `drafts.${page}`;
    this.all = { .../** @type {Record<string, Draft> | undefined} */ (memory.get(this.#key)) };
  }

  /**
   * @param {string} form
   * @returns {Draft | undefined}
   */
  get(form) {
    return this.all[form];
  }

  /**
   * @param {string} form
   * @param {Draft} change
   */
  update(form, change) {
    this.all[form] = { ...this.all[form], ...change };
    this.#memory.update(this.#key, this.all);
  }

  /** @param {string} form */
  discard(form) {
    delete this.all[form];
    this.#memory.update(this.#key, this.all);
  }

  /**
   * Discards a draft that has been saved, unless more was typed meanwhile. Says whether it did.
   * @param {string} form
   * @param {Values} saved
   */
  finish(form, saved) {
    const typed = Object.entries(this.get(form)?.fields ?? {});
    const isDone = typed.every(([name, value]) => saved[name] === value);
    if (isDone) this.discard(form);
    return isDone;
  }
}

module.exports = { Drafts };
