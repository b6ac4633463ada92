const vscode = require("vscode");
const { attempt } = require("./alerts");

/**
 * @template Value
 * @typedef {vscode.QuickPickItem & {value: Value}} Choice
 */

/**
 * A box whose choices come from a search. It shows that it is busy, and cancels a search that
 * further typing has made useless. After a failure it stays open, so that the text can be mended.
 * @template Value
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.placeholder
 * @param {"asTyped" | "onEnter"} options.when Online services are asked on Enter only, and their
 *   answer needs no choosing if there is just one.
 * @param {string} [options.text] To search for straight away.
 * @param {vscode.Event<void>} [options.onOutOfDate] Has it search again.
 * @param {(text: string, token: vscode.CancellationToken) => Promise<Choice<Value>[]>} search
 * @returns {Promise<Value | undefined>}
 */
function searchBox({ title, placeholder, when, text = "", onOutOfDate }, search) {
  /** @type {vscode.QuickPick<Choice<Value>>} */
  const box = vscode.window.createQuickPick();
  const isOnline = when === "onEnter";
  Object.assign(box, { title, placeholder, value: text, ignoreFocusOut: isOnline });
  box.matchOnDescription = true;
  let searching = new vscode.CancellationTokenSource();
  let isAcceptPending = false;
  /** @type {Value | undefined} */
  let chosen;

  /** @param {Choice<Value> | undefined} choice */
  function choose(choice) {
    chosen = choice?.value;
    if (choice) box.hide();
  }

  function stop() {
    searching.cancel();
    isAcceptPending = false;
    box.busy = false;
  }

  async function start() {
    stop();
    searching = new vscode.CancellationTokenSource();
    const { token } = searching;
    box.busy = true;
    await attempt(async () => {
      const choices = await search(box.value.trim(), token);
      if (token.isCancellationRequested) return;
      // The server matches more than the box would: accents, ISBNs, tags.
      box.items = choices.map((choice) => ({ ...choice, alwaysShow: true }));
      if (isOnline ? choices.length === 1 && !text : isAcceptPending) choose(choices[0]);
    });
    if (!token.isCancellationRequested) box.busy = false;
  }

  let typed = text;
  box.onDidChangeValue((value) => {
    // Setting the first text counts as a change, too.
    if (value === typed) return;
    typed = value;
    if (isOnline) {
      stop();
      box.items = [];
    } else {
      start();
    }
  });
  box.onDidAccept(() => {
    // A quick Enter can come before the choices for its text are found, or before they are drawn
    // and one is selected. Either way it means the first of them.
    if (box.busy) isAcceptPending = true;
    else if (box.items.length > 0) choose(box.selectedItems[0] ?? box.items[0]);
    else if (isOnline && box.value.trim()) start();
  });

  const subscription = onOutOfDate?.(() => isAcceptPending || start());

  return new Promise((resolve) => {
    box.onDidHide(() => {
      subscription?.dispose();
      searching.cancel();
      box.dispose();
      resolve(chosen);
    });
    box.show();
    if (text || !isOnline) start();
  });
}

module.exports = { searchBox };
