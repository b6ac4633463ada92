// Forms: their drafts, their keys and their errors. A form is emptied only once it is saved.

import { post } from "./host.mjs";

/** The forms whose answer is awaited, which a second Enter must not send again. */
const sending = new Set();
/** @type {Map<string, string>} Why each form was refused. */
const errors = new Map();

/**
 * @param {HTMLElement} main
 * @param {(form: HTMLFormElement, fields: Values) => void} send
 */
export function watchForms(main, send) {
  main.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = formOf(event);
    if (!form || sending.has(form.id)) return;
    sending.add(form.id);
    send(form, fieldsOf(form));
  });
  main.addEventListener("input", (event) => {
    const form = formOf(event);
    if (form) post({ type: "draft", form: form.id, fields: fieldsOf(form) });
  });
  main.addEventListener("click", (event) => {
    const form = formOf(event);
    if (!form || !(event.target instanceof Element && event.target.matches("[type=reset]"))) return;
    errors.delete(form.id);
    post({ type: "discard", form: form.id });
  });
  main.addEventListener("keydown", (event) => {
    const form = formOf(event);
    if (!form || event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    // One stray key must not cost a paragraph.
    if (event.key === "Escape" && !hasWriting(form)) {
      /** @type {HTMLElement | null} */ (form.querySelector("[type=reset]"))?.click();
    }
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Draft | undefined} draft
 */
export function restoreDraft(form, draft) {
  for (const [name, value] of Object.entries(draft?.fields ?? {})) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = true;
    else if (field && "value" in field) field.value = value;
  }
}

/** @param {PageUpdate & {type: "settled"}} outcome */
export function settle({ form, error, isDone }) {
  sending.delete(form);
  if (error) errors.set(form, error);
  else errors.delete(form);
  if (isDone) document.forms.namedItem(form)?.reset();
}

/** @param {HTMLFormElement} form */
export function showError(form) {
  const place = form.querySelector(".error");
  const error = errors.get(form.id) ?? "";
  if (place && place.textContent !== error) place.textContent = error;
}

/** @param {Event} event */
function formOf({ target }) {
  return target instanceof Element ? target.closest("form") : null;
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/** @param {HTMLFormElement} form */
function hasWriting(form) {
  return [...form.querySelectorAll("textarea")].some((area) => area.value !== area.defaultValue);
}
