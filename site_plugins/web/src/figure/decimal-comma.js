// A box for a number with a decimal comma. A native number box follows the browser's language and
// not the page's, so it may read 0,5 as 5.

import { tr } from "../words.js";

const GROUPED = /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;

/** @param {string} text A number as a state holds it. */
const shown = (text) => text.replace(".", ",");

/**
 * A native number box with the same value and limits, which can validate it and step it.
 * @param {HTMLInputElement} box
 */
function nativeTwin(box) {
  const text = box.value
    .trim()
    .replace("−", "-")
    .replace(/(\d)\s(?=\d{3}(?!\d))/g, "$1");
  const plain = (GROUPED.test(text) ? text.replaceAll(".", "") : text).replace(",", ".");
  const { min, max, step } = box;
  const twin = Object.assign(document.createElement("input"), { type: "number", required: true });
  return Object.assign(twin, { min, max, step, value: plain.replace(/^\+|\.$/g, "") });
}

/**
 * What an input holds, as a state would. This also settles the validity of such a box.
 * @param {HTMLInputElement} input
 */
export function neutralValue(input) {
  if (!("decimalComma" in input.dataset)) return input.value;
  const twin = nativeTwin(input);
  input.setCustomValidity(problemOf(input.value.trim(), twin));
  return twin.value;
}

/**
 * @param {string} text
 * @param {HTMLInputElement} twin
 */
function problemOf(text, { value, validity, min, max, step }) {
  if (/^[+−-]?[1-9]\d{0,2}\.\d{3}$/.test(text))
    return tr("Does #1 mean #2 or #3? Type it in one of those two ways.", text, value, shown(text));
  if (validity.valid) return "";
  return validity.stepMismatch
    ? tr("Type a number from #1 to #2 in steps of #3.", shown(min), shown(max), shown(step))
    : tr("Type a number from #1 to #2.", shown(min), shown(max));
}

/**
 * The up and down arrows change it by a step, as in a native one.
 * @param {KeyboardEvent} event
 */
export function stepByKey(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!steps || !box.matches?.("[data-decimal-comma]")) return;
  event.preventDefault();
  const twin = nativeTwin(box);
  if (twin.step !== "any") twin.stepUp(steps);
  else {
    const moved = Math.min(
      Math.max(Number(twin.value) + steps, Number(twin.min)),
      Number(twin.max),
    );
    twin.value = `${Number(moved.toPrecision(15))}`;
  }
  box.value = shown(twin.value);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
