// Changes only what differs, so that an update takes neither the focus nor a half-typed note.
// The extension ships no packages, and needs no more of a DOM differ than this.

/**
 * @param {Element} element
 * @param {string} source HTML from the extension's `html` tag.
 */
export function patch(element, source) {
  const template = document.createElement("template");
  template.innerHTML = source;
  patchChildren(element, template.content);
}

/**
 * Elements with an id are matched by it, and the rest by their order.
 * @param {Node} parent
 * @param {Node} model
 */
function patchChildren(parent, model) {
  const olds = [...parent.childNodes];
  const named = new Map(olds.map((old) => [idOf(old), old]));
  const unnamed = olds.filter((old) => !idOf(old)).values();
  const wanted = [...model.childNodes].map((node) => {
    const old = idOf(node) ? named.get(idOf(node)) : unnamed.next().value;
    if (old instanceof Element && node instanceof Element && old.tagName === node.tagName) {
      patchElement(old, node);
      return old;
    }
    return old?.isEqualNode(node) ? old : node;
  });
  const kept = new Set(wanted);
  for (const old of olds) if (!kept.has(old)) old.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.getAttribute("id") : null;
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function patchElement(element, model) {
  for (const name of element.getAttributeNames()) {
    // The user opens a <details>, and a script fills in and marks up what has `data-scripted`.
    const isTheirs = name === "open" || model.hasAttribute("data-scripted");
    if (!model.hasAttribute(name) && !isTheirs) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  if (!model.hasAttribute("data-scripted")) patchChildren(element, model);
  if (model.hasAttribute("data-action")) showValue(element);
}

/**
 * A control that acts at once shows the extension's value, except while it is typed in.
 * @param {Element} control
 */
function showValue(control) {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = Math.max(0, [...control.options].findIndex((o) => o.defaultSelected));
  } else if (control instanceof HTMLInputElement && !control.matches(":focus")) {
    control.value = control.defaultValue;
  }
}
