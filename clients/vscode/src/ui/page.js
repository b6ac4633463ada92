const vscode = require("vscode");
const { attempt, messageOf } = require("./alerts");
const { Drafts } = require("./drafts");
const { shellHtml } = require("./shell");
const { shortened } = require("./text");

/** A longer one would push the other tabs out of sight. */
const LONGEST_TITLE = 40;

/**
 * @typedef {Record<string, (values: Values) => unknown>} Actions By the `data-action` of a button,
 *   which passes its other data; of a control, which adds its `value`; or of a form, which adds its
 *   fields and shows a failure beside them.
 * @typedef {Record<string, (values: Values, token: vscode.CancellationToken) => unknown>} Queries
 *   What the page's script may ask for as things come into view.
 *
 * @typedef {object} Content
 * @property {string} subject What it is about. A click meant for another subject is dropped.
 * @property {string} title
 * @property {import("./html").Markup} body
 * @property {Actions} [actions]
 * @property {Queries} [queries]
 * @property {unknown} [state] What `restore` gets after the window is reloaded.
 *
 * @typedef {object} Owner
 * @property {() => Content | undefined} content What to show now, from what has been read.
 * @property {() => Promise<unknown>} [reload] Reads from the server again.
 * @property {(state: any) => void} [restore] Needs the page among package.json's activation events.
 * @property {() => unknown} [onLeave] The tab was closed, or another became active.
 * @property {boolean} [hasScript] Of its own, which also keeps its state while the tab is hidden.
 */

/** An editor tab that shows HTML made here; media/page.mjs is its other half. */
class Page {
  /** @type {vscode.WebviewPanel | undefined} */
  #panel;
  /** @type {Content | undefined} */
  #content;
  /** @type {Map<number, vscode.CancellationTokenSource>} */
  #queries = new Map();
  #isOutOfDate = false;
  #media;
  #memory;
  #name;
  #owner;

  /**
   * @param {vscode.ExtensionContext} context
   * @param {string} name Of its style sheet and script in the media folder.
   * @param {Owner} owner
   */
  constructor(context, name, owner) {
    this.#media = vscode.Uri.joinPath(context.extensionUri, "media");
    this.#memory = context.workspaceState;
    this.#name = name;
    this.#owner = owner;
    this.drafts = new Drafts(context.workspaceState, name);
    if (!owner.restore) return;
    context.subscriptions.push(
      vscode.window.registerWebviewPanelSerializer(`almanac.${name}`, {
        deserializeWebviewPanel: async (panel) => this.#restore(panel),
      }),
    );
  }

  get isOpen() {
    return this.#panel !== undefined;
  }

  get isActive() {
    return this.#panel?.active ?? false;
  }

  /** The `state` of what was shown last, also in an earlier window. */
  get lastState() {
    return this.#memory.get(`page.${this.#name}`);
  }

  show({ preserveFocus = false } = {}) {
    const title = this.#owner.content()?.title;
    if (title === undefined) return;
    this.#isOutOfDate = false;
    if (this.#panel) {
      this.#panel.reveal(undefined, preserveFocus);
    } else {
      const place = { viewColumn: vscode.ViewColumn.Active, preserveFocus };
      const { hasScript = false } = this.#owner;
      const options = { enableFindWidget: true, retainContextWhenHidden: hasScript };
      this.#adopt(vscode.window.createWebviewPanel(`almanac.${this.#name}`, title, place, options));
    }
    this.update();
  }

  /** Draws the content again. Does nothing once the user has closed the tab. */
  update() {
    const content = this.#panel && this.#owner.content();
    if (!this.#panel || !content) return;
    this.#content = content;
    this.#panel.title = shortened(content.title, LONGEST_TITLE);
    const { subject, body, state } = content;
    const isNew = JSON.stringify(state) !== JSON.stringify(this.lastState);
    if (isNew) this.#memory.update(`page.${this.#name}`, state);
    this.#post({ type: "show", subject, body: body.source, drafts: this.drafts.all });
  }

  /** Reloads now if the tab can be seen, and otherwise when it next is. */
  invalidate() {
    this.#isOutOfDate = !this.#panel?.visible;
    if (!this.#isOutOfDate) attempt(() => this.#owner.reload?.());
  }

  close() {
    this.#panel?.dispose();
  }

  /** @param {vscode.WebviewPanel} panel */
  #restore(panel) {
    // A hidden tab is restored only when it is shown, by which time there may be a new one.
    if (this.#panel || this.lastState === undefined) {
      panel.dispose();
      this.#panel?.reveal();
      return;
    }
    this.#adopt(panel);
    this.#owner.restore?.(this.lastState);
    this.invalidate();
  }

  /** @param {vscode.WebviewPanel} panel */
  #adopt(panel) {
    this.#panel = panel;
    const { webview } = panel;
    panel.iconPath = vscode.Uri.joinPath(this.#media, "almanac.svg");
    panel.onDidChangeViewState(() => {
      if (this.#isOutOfDate) this.invalidate();
      if (!panel.active) attempt(() => this.#owner.onLeave?.());
    });
    panel.onDidDispose(() => {
      this.#panel = this.#content = undefined;
      this.#cancelQueries();
      attempt(() => this.#owner.onLeave?.());
    });
    webview.onDidReceiveMessage((request) => this.#receive(request));
    webview.options = { enableScripts: true, localResourceRoots: [this.#media] };
    const script = `${this.#owner.hasScript ? this.#name : "page"}.mjs`;
    webview.html = shellHtml(webview, this.#media, `${this.#name}.css`, script).source;
  }

  /** @param {PageRequest} request */
  #receive(request) {
    switch (request.type) {
      case "load":
        this.#cancelQueries();
        return this.update();
      case "action":
        return this.#act(request);
      case "draft":
        return this.drafts.update(request.form, { fields: request.fields });
      case "discard":
        this.drafts.discard(request.form);
        return this.update();
      case "query":
        return this.#answer(request);
      case "cancel":
        return this.#queries.get(request.id)?.cancel();
    }
  }

  /** @param {PageRequest & {type: "action"}} request */
  async #act({ subject, action, values, form }) {
    const run = subject === this.#content?.subject ? this.#content.actions?.[action] : undefined;
    if (!form) return void attempt(() => run?.(values));
    try {
      await run?.(values);
      const isDone = run !== undefined && this.drafts.finish(form, values);
      this.#post({ type: "settled", form, isDone });
    } catch (error) {
      this.#post({ type: "settled", form, isDone: false, error: messageOf(error) });
    }
    this.update();
  }

  /** @param {PageRequest & {type: "query"}} request */
  async #answer({ id, query, values }) {
    const source = new vscode.CancellationTokenSource();
    this.#queries.set(id, source);
    let outcome;
    try {
      outcome = { value: await this.#content?.queries?.[query](values, source.token) };
    } catch (error) {
      outcome = { error: messageOf(error) };
    }
    if (this.#queries.get(id) === source) this.#queries.delete(id);
    if (!source.token.isCancellationRequested) this.#post({ type: "answer", id, ...outcome });
  }

  #cancelQueries() {
    for (const source of this.#queries.values()) source.cancel();
    this.#queries.clear();
  }

  /** @param {PageUpdate} update */
  #post(update) {
    this.#panel?.webview.postMessage(update);
  }
}

module.exports = { Page };
