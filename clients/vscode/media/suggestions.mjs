// Offers the names in use for the line that is typed into a control with `data-suggest`.

import { ask } from "./host.mjs";

const list = document.body.appendChild(document.createElement("ul"));
Object.assign(list, { id: "suggestions", role: "listbox", ariaLabel: "Suggestions", hidden: true });
/** @type {HTMLInputElement | HTMLTextAreaElement | undefined} */
let control;
let asking = new AbortController();

document.addEventListener("input", async ({ target, isTrusted }) => {
  close();
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (!isField || !target.dataset.suggest || !isTrusted) return;
  const text = target.value.slice(...lineOf(target)).trim();
  if (!text) return;
  const { signal } = (asking = new AbortController());
  /** @type {string[]} */
  const names = await ask("names", { kind: target.dataset.suggest, text }, signal).catch(() => []);
  const others = names.filter((name) => !target.value.split("\n").includes(name));
  if (others.length > 0) show(target, others);
});

document.addEventListener("focusout", close);

// Before the form, for which Enter saves and Escape cancels.
document.addEventListener("keydown", pressKey, { capture: true });

list.addEventListener("mousedown", (event) => {
  event.preventDefault();
  accept(/** @type {Element} */ (event.target).closest("li"));
});

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (!control || event.isComposing) return;
  const chosen = list.querySelector("[aria-selected=true]");
  if (event.key === "ArrowDown") choose(chosen?.nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") choose(chosen?.previousElementSibling ?? list.lastElementChild);
  else if (event.key === "Escape") close();
  else if (chosen && ["Enter", "Tab"].includes(event.key)) accept(chosen);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function lineOf({ value, selectionStart }) {
  const caret = selectionStart ?? 0;
  const end = value.indexOf("\n", caret);
  return [value.slice(0, caret).lastIndexOf("\n") + 1, end < 0 ? value.length : end];
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string[]} names
 */
function show(field, names) {
  const options = names.map((textContent, index) =>
    Object.assign(document.createElement("li"), {
      id: `suggestion-${index}`,
      role: "option",
      textContent,
    }),
  );
  const { left, bottom } = field.getBoundingClientRect();
  list.replaceChildren(...options);
  Object.assign(list.style, { left: `${left + scrollX}px`, top: `${bottom + scrollY}px` });
  [control, list.hidden] = [field, false];
}

/** @param {Element | null} option */
function choose(option) {
  for (const one of list.children) one.ariaSelected = String(one === option);
  control?.setAttribute("aria-activedescendant", option?.id ?? "");
}

/** @param {Element | null} option */
function accept(option) {
  const field = control;
  if (!field || !option) return;
  const [start, end] = lineOf(field);
  field.setRangeText(option.textContent ?? "", start, end, "end");
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function close() {
  asking.abort();
  control?.removeAttribute("aria-activedescendant");
  [control, list.hidden] = [undefined, true];
}
