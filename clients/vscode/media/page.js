// Runs inside every page: shows the HTML that src/ui/page.js sends, and reports what the user does.

const host = acquireVsCodeApi();
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** What has been typed and not saved, by form. It outlives a look at another book or tab. */
const drafts = host.getState() ?? {};
/** The forms whose answer is awaited, which a second Enter must not send again. */
const sending = new Set();
let subject = "";

window.addEventListener("message", (/** @type {MessageEvent<PageUpdate>} */ { data }) => {
  if ("body" in data) show(data.subject, data.body);
  else if ("form" in data) settle(data.form, data.succeeded);
});

main.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button[data-action]");
  if (!(button instanceof HTMLButtonElement)) return;
  if (button.type === "reset" && button.form) forgetDraft(button.form.id);
  send(button);
});

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (sending.has(form.id)) return;
  sending.add(form.id);
  send(form, fieldsOf(form), form.id);
});

main.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) formOf(event)?.requestSubmit();
});

main.addEventListener("input", (event) => {
  const form = formOf(event);
  if (!form) return;
  drafts[form.id] = fieldsOf(form);
  host.setState(drafts);
});

host.postMessage({ subject, action: "load", values: {} });

/**
 * @param {HTMLElement} element
 * @param {Record<string, string>} [fields]
 * @param {string} [form]
 */
function send(element, fields, form) {
  const { action = "", ...data } = /** @type {Record<string, string>} */ (element.dataset);
  host.postMessage({ subject, action, values: { ...data, ...fields }, form });
}

/**
 * @param {string} newSubject
 * @param {string} body
 */
function show(newSubject, body) {
  const template = document.createElement("template");
  template.innerHTML = body;
  if (newSubject !== subject) {
    main.replaceChildren();
    window.scrollTo(0, 0);
  }
  subject = newSubject;
  const oldForms = new Set(document.forms);
  const oldFocus = main.querySelector("[data-focus]");
  patchChildren(main, template.content);
  for (const form of document.forms) if (!oldForms.has(form)) restoreDraft(form);
  const focus = main.querySelector("[data-focus]");
  if (focus instanceof HTMLElement && focus !== oldFocus) focus.focus();
}

/**
 * Changes only what differs, so that an update takes neither the focus nor a half-typed note.
 * @param {Node} parent
 * @param {Node} model
 */
function patchChildren(parent, model) {
  const wanted = [...model.childNodes];
  for (const extra of [...parent.childNodes].slice(wanted.length)) extra.remove();
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(node);
    else if (isSameElement(old, node)) patchElement(/** @type {Element} */ (old), node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
}

/**
 * @param {Node} old
 * @param {Node} node
 * @returns {node is Element}
 */
function isSameElement(old, node) {
  if (!(old instanceof Element && node instanceof Element)) return false;
  return old.tagName === node.tagName && old.id === node.id;
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function patchElement(element, model) {
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  patchChildren(element, model);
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
function restoreDraft(form) {
  for (const [name, value] of Object.entries(drafts[form.id] ?? {})) {
    const field = form.elements.namedItem(name);
    if (field && "value" in field) field.value = value;
  }
}

/**
 * A form is emptied only once its contents are saved.
 * @param {string} id
 * @param {boolean} succeeded
 */
function settle(id, succeeded) {
  sending.delete(id);
  if (!succeeded) return;
  forgetDraft(id);
  document.forms.namedItem(id)?.reset();
}

/** @param {string} id */
function forgetDraft(id) {
  delete drafts[id];
  host.setState(drafts);
}
