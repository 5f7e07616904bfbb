// Brings a figure's elements in line with new HTML, keeping focus, drags and typing.

import { Idiomorph } from "idiomorph";
import { closest } from "./gestures.js";
import { patchChildren } from "./patch.js";

/** @type {WeakSet<Element>} The `<details>` that the reader has opened or closed. */
const toggled = new WeakSet();

export function listenToDisclosures() {
  document.addEventListener("click", (event) => {
    const details = closest(event, "summary")?.parentElement;
    if (details) toggled.add(details);
  });
}

/**
 * @param {HTMLElement} view
 * @param {string} html
 * @param {(input: Element) => boolean} isAhead Whether the reader has changed this input since.
 */
export function morph(view, html, isAhead) {
  const hadFocus = view.contains(document.activeElement);
  const focusedId = document.activeElement?.id ?? "";
  const ledTo = view.querySelector("[data-focus]")?.id;
  const selected = whollySelected();
  /** @type {import("./patch.js").Rules["mayUpdate"]} */
  const mayUpdate = (name, element) => {
    if (name === "open") return !toggled.has(element);
    return !((name === "value" || name === "checked") && isAhead(element));
  };
  const drawn = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  if (!patchChildren(view, drawn, { isKept, mayUpdate })) {
    Idiomorph.morph(view, drawn, {
      morphStyle: "innerHTML",
      callbacks: {
        beforeNodeMorphed: (before, after) => !isKept(before) && !before.isEqualNode(after),
        beforeAttributeUpdated: mayUpdate,
      },
    });
  }
  for (const field of view.querySelectorAll("input, textarea, select")) {
    if (!isAhead(field)) showDefault(field);
  }
  const active = document.activeElement;
  if (selected && selected === active && view.contains(selected)) selected.select();
  if (hadFocus) keepFocus(view, focusedId, ledTo);
}

/**
 * Make a field show what its attributes say. What the reader did to it is not in those.
 * @param {Element} element
 */
function showDefault(element) {
  if (element instanceof HTMLSelectElement) {
    const chosen = [...element.options].findIndex((option) => option.defaultSelected);
    element.selectedIndex = Math.max(chosen, 0);
    return;
  }
  const field = /** @type {HTMLInputElement} */ (element);
  const { type } = field;
  if (type === "checkbox" || type === "radio") field.checked = field.defaultChecked;
  else if (type !== "file" && field.value !== field.defaultValue) field.value = field.defaultValue;
}

/**
 * An element with `data-keep` belongs to a script, such as a code editor, while its id lasts.
 * @param {Node} node
 */
function isKept(node) {
  return node instanceof Element && node.hasAttribute("data-keep");
}

/**
 * Lead the reader to a new `data-focus`, or else make sure that the focus is still in the view.
 * @param {HTMLElement} view
 * @param {string} focusedId
 * @param {string | undefined} ledTo The id of the `data-focus` that there was before.
 */
function keepFocus(view, focusedId, ledTo) {
  const lead = view.querySelector("[data-focus]");
  if (lead instanceof HTMLElement && lead.id !== ledTo) return lead.focus();
  /** @param {Element | null} element */
  const isUsable = (element) => view.contains(element) && !element?.matches(":disabled");
  if (isUsable(document.activeElement)) return;
  const same = document.getElementById(focusedId);
  const next = isUsable(same) ? same : view.querySelector(".pgm-primary");
  /** @type {HTMLElement} */ (next ?? view).focus({ preventScroll: true });
}

/** The text field that has just been tabbed into, where typing must replace even a new value. */
function whollySelected() {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || !field.value) return null;
  return field.selectionStart === 0 && field.selectionEnd === field.value.length ? field : null;
}
