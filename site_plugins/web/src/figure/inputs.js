// Turns what the reader does to native controls into changes of a figure's state.

import { tr } from "../words.js";
import { neutralValue, stepByKey } from "./decimal-comma.js";
import { figureOf } from "./figure.js";

/** @typedef {import("./figure.js").State} State */
/** @typedef {HTMLInputElement} Input */

const TYPED = "input[type=number], input[type=text], textarea";
// A second press this soon was aimed at the button as it was before.
const DOUBLE_PRESS_MS = 500;

/** @type {WeakMap<Element, string>} Each field's parameter, as it was before the typing began. */
const beforeTyping = new WeakMap();
/** The button last pressed, what it said then, and when the figure last changed. */
const lastPress = { id: "", label: "", time: 0 };

/**
 * Several groups of radio buttons may set one parameter, and are then named as in `typed.2`.
 * @param {Input} input
 */
function parameterOf({ name }) {
  return name?.split(".")[0];
}

/**
 * The build mirrors this in `touching.py`.
 * @param {Input} input
 * @returns {(state: State) => State}
 */
function changeOf(input) {
  const { type, checked, dataset } = input;
  const value = neutralValue(input);
  const name = parameterOf(input);
  /** @param {string} text */
  const next = (text) => {
    if (dataset.member) {
      const members = text.split(",").filter((member) => member && member !== value);
      if (checked) members.push(value);
      return (dataset.member === "sorted" ? members.sort() : members).join(",");
    }
    if (dataset.field) {
      // The unit separator goes between them, because nobody can type it.
      const fields = text.split("\x1f");
      fields[Number(dataset.field)] = value.replaceAll("\x1f", "");
      return fields.join("\x1f");
    }
    if (dataset.index) return text.split(",").with(Number(dataset.index), value).join(",");
    if (dataset.values) return dataset.values.split(",")[Number(value)];
    if (type === "checkbox") return checked ? "on" : "off";
    return value;
  };
  return (state) => ({ ...JSON.parse(dataset.set ?? "{}"), [name]: next(state[name]) });
}

/** @param {Input} input */
function report(input) {
  const figure = figureOf(input);
  const name = parameterOf(input);
  if (!figure || !Object.hasOwn(figure.state, name) || input.type === "file") return;
  if (figure.typing !== input) beforeTyping.set(input, figure.current[name]);
  figure.typing = input.matches(TYPED) ? input : null;
  const change = changeOf(input);
  if (input.validity.valid) figure.change(change);
}

/**
 * When typing ends in a value that cannot be used, the value from before comes back: the last
 * that could be used is only the first few digits of what was meant.
 * @param {Input} input
 */
function finishTyping(input) {
  const figure = figureOf(input);
  if (figure?.typing !== input) return;
  figure.typing = null;
  if (input.validity.valid) return;
  const problem = `${input.validationMessage} ${tr("The earlier value is back.")}`;
  input.setCustomValidity("");
  const name = parameterOf(input);
  figure.change({ [name]: beforeTyping.get(input) ?? figure.state[name] });
  figure.answered().then(() => figure.notify(problem));
}

/**
 * Whether a press is the second of a pair, on a button that the first has made into another,
 * as Check becomes Another question.
 * @param {Element} button
 * @param {MouseEvent} event
 */
function isStrayPress({ id, textContent }, { detail }) {
  const byKey = detail === 0;
  const isSecond = byKey ? performance.now() - lastPress.time < DOUBLE_PRESS_MS : detail > 1;
  if (isSecond && id && id === lastPress.id && textContent !== lastPress.label) return true;
  Object.assign(lastPress, { id, label: textContent });
  return false;
}

/** @param {MouseEvent} event */
function press(event) {
  const button = /** @type {Element} */ (event.target).closest("[data-set]:not(input)");
  const figure = figureOf(button);
  if (!button || !figure) return;
  if (button.matches(".pgm-primary") && isStrayPress(button, event)) return;
  figure.typing = null;
  figure.change(JSON.parse(button.getAttribute("data-set") ?? ""), true);
  figure.answered().then(() => Object.assign(lastPress, { time: performance.now() }));
}

/** @param {KeyboardEvent} event */
function enter(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const figure = figureOf(target);
  if (!figure || event.key !== "Enter" || event.isComposing) return;
  if (event.repeat && target.matches("input, .pgm-primary")) return event.preventDefault();
  if (!target.matches("input:not([type=file])")) return;
  event.preventDefault();
  const primary = /** @type {HTMLElement | null} */ (figure.view.querySelector(".pgm-primary"));
  // Among checkboxes, the reader may have more to tick.
  if (target.matches("[type=checkbox]")) target.click();
  else primary?.click();
}

/**
 * Report what the reader changed before this script arrived.
 * @param {import("./figure.js").Figure} figure
 */
export function catchUp(figure) {
  for (const input of figure.view.querySelectorAll("input")) {
    if (isEdited(input)) report(input);
  }
}

/** @param {Input} input */
function isEdited({ type, value, defaultValue, checked, defaultChecked }) {
  if (type === "checkbox") return checked !== defaultChecked;
  if (type === "radio") return checked && !defaultChecked;
  return type === "range" ? Number(value) !== Number(defaultValue) : value !== defaultValue;
}

export function listenToInputs() {
  document.addEventListener("input", ({ target }) => report(/** @type {Input} */ (target)));
  for (const type of ["change", "focusout"]) {
    document.addEventListener(type, ({ target }) => finishTyping(/** @type {Input} */ (target)));
  }
  document.addEventListener("click", press);
  document.addEventListener("keydown", enter);
  document.addEventListener("keydown", stepByKey);
  document.addEventListener("submit", (event) => {
    if (figureOf(event.target)) event.preventDefault();
  });
}
