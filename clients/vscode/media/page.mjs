// Runs inside every page: shows the HTML that src/ui/page.js sends, and reports what the user does.

import "./covers.mjs";
import "./suggestions.mjs";
import { restoreDraft, settle, showError, watchForms } from "./forms.mjs";
import { onUpdate, post } from "./host.mjs";
import { patch } from "./patch.mjs";

const CONTROLS = ":is(button, a[href], input, select, textarea, [tabindex]):not(:disabled)";

/** It gets the event "shown" after each update, and "focuslost" if that removed the focus. */
export const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let subject = "";

onUpdate((update) => {
  if (update.type === "show") show(update);
  else if (update.type === "settled") settle(update);
});

watchForms(main, (form, fields) => send(form, fields, form.id));

main.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button[data-action]");
  if (button instanceof HTMLElement) send(button);
});

// A search box acts as it is typed in, and any other control once its value is settled.
for (const type of ["input", "change"]) {
  main.addEventListener(type, ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    const isDue = (target.type === "search") === (type === "input");
    if (isDue && target.dataset.action) send(target, { value: target.value });
  });
}

post({ type: "load" });

/**
 * @param {string} action
 * @param {Values} [values]
 * @param {string} [form]
 */
export function act(action, values = {}, form) {
  post({ type: "action", subject, action, values, form });
}

/**
 * @param {HTMLElement} element
 * @param {Values} [fields]
 * @param {string} [form]
 */
function send(element, fields, form) {
  const { action = "", ...data } = /** @type {Values} */ (element.dataset);
  act(action, { ...data, ...fields }, form);
}

/** @param {PageUpdate & {type: "show"}} update */
function show(update) {
  if (update.subject !== subject) {
    main.replaceChildren();
    window.scrollTo(0, 0);
  }
  subject = update.subject;
  const oldForms = new Set(document.forms);
  const oldTargets = new Set(main.querySelectorAll("[data-focus]"));
  const focusPath = [...main.querySelectorAll(":focus-within")].reverse();
  patch(main, update.body);
  for (const form of document.forms) {
    if (!oldForms.has(form)) restoreDraft(form, update.drafts[form.id]);
    showError(form);
  }
  const target = [...main.querySelectorAll("[data-focus]")].find((one) => !oldTargets.has(one));
  if (target instanceof HTMLElement) focusAtEnd(target);
  else if (!main.matches(":focus-within")) focusNear(focusPath);
  main.dispatchEvent(new Event("shown"));
}

/** @param {HTMLElement} element */
function focusAtEnd(element) {
  element.focus();
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (!isField || element.selectionStart === null || element.ariaReadOnly) return;
  element.selectionStart = element.value.length;
}

/**
 * When the focused control has gone, the keyboard goes on from where it was.
 * @param {Element[]} path That control, and then its ancestors.
 */
function focusNear(path) {
  if (path.length === 0) return;
  if (!main.dispatchEvent(new Event("focuslost", { cancelable: true }))) return;
  for (const place of path.filter(({ isConnected }) => isConnected)) {
    const controls = [...place.querySelectorAll(CONTROLS)].filter((one) => one.checkVisibility());
    const control = controls.find((one) => one.matches("[data-action=edit]")) ?? controls[0];
    if (control instanceof HTMLElement) return control.focus({ preventScroll: true });
  }
}
