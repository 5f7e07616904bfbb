// Points by keyboard. A control is one tab stop, within which one point at a time is active.

import { arrowOf, closest } from "../figure/gestures.js";
import { number, tr } from "../words.js";
import { clamp, Layer } from "./layer.js";

// An arrow key moves a point by this share of the frame, and five times as far with Shift.
const STEP = 1 / 50;

/** @type {Map<string, number>} The active point of each control, by the control's id. */
const active = new Map();
/** @type {WeakMap<Element, HTMLElement>} */
const announcers = new WeakMap();

/** @param {Layer} layer */
function activeOf({ element, points }) {
  return Math.min(active.get(element.id) ?? 0, Math.max(points.length - 1, 0));
}

/**
 * A live region for the active point. The figure's own one reads out its sentence.
 * @param {Layer} layer
 */
function announcerOf({ figure: { element } }) {
  const announcer = announcers.get(element) ?? document.createElement("p");
  if (!announcers.has(element)) {
    announcer.className = "pgm-announcer";
    announcer.setAttribute("role", "status");
    announcers.set(element, element.appendChild(announcer));
  }
  return announcer;
}

/** @param {Layer} layer */
function describe(layer) {
  const [{ points }, index] = [layer, activeOf(layer)];
  if (!points.length) return tr("There are no points.");
  const [x, y] = points[index].map((value) => {
    const decimals = Number(value.toPrecision(4)).toFixed(12).replace(/0*$/, "").split(".")[1];
    return number(value, decimals?.length);
  });
  return tr("Point #1 of #2: x is #3 and y is #4.", index + 1, points.length, x, y);
}

/**
 * Ring the active point, if the control has the focus.
 * @param {Layer} layer
 */
export function markActive(layer) {
  layer.dots.querySelector("[data-active]")?.removeAttribute("data-active");
  if (layer.element === document.activeElement)
    layer.dots.children[activeOf(layer)]?.setAttribute("data-active", "");
}

/**
 * Make a point the one that keys act on.
 * @param {Layer} layer
 * @param {number} index
 */
export function activate(layer, index) {
  active.set(layer.element.id, index);
  markActive(layer);
}

/**
 * Carry out a key's action, and give the index of the point that is then active.
 * A key that has no action gives undefined.
 * @param {Layer} layer
 * @param {KeyboardEvent} event
 */
function applyKey(layer, event) {
  const [{ points }, index] = [layer, activeOf(layer)];
  const { key, shiftKey } = event;
  const place = points.length ? layer.placeOf(points[index]) : undefined;
  const arrow = arrowOf(event);
  if (key === " ") return (index + points.length + (shiftKey ? -1 : 1)) % (points.length || 1);
  if (key === "Home") return 0;
  if (key === "End") return Math.max(points.length - 1, 0);
  if (arrow) {
    // Across its axis a handle cannot move, so those keys go to its neighbours.
    const across = layer.held === undefined ? 0 : arrow[layer.held];
    if (across || !place) return clamp(index + across, 0, Math.max(points.length - 1, 0));
    const moved = place.map((share, axis) => share + arrow[axis] * STEP * (shiftKey ? 5 : 1));
    layer.points = points.with(index, layer.pointAt(moved, points[index]));
    return index;
  }
  if (layer.isFixed) return undefined;
  if (key === "Enter") {
    const beside = place?.map((share, axis) => share + (axis ? 0 : share > 0.9 ? -STEP : STEP));
    return layer.add(beside ?? [0.5, 0.5], index + 1) && place ? index + 1 : index;
  }
  if (key !== "Delete" && key !== "Backspace") return undefined;
  return layer.remove(index) ? Math.max(index - 1, 0) : index;
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const element = closest(event, "[data-points]:not(:disabled *)");
    if (!element || event.ctrlKey || event.altKey || event.metaKey) return;
    const layer = new Layer(element);
    const index = applyKey(layer, event);
    if (index === undefined) return;
    event.preventDefault();
    activate(layer, index);
    announcerOf(layer).textContent = describe(layer);
  });
  for (const type of ["focusin", "focusout"]) {
    document.addEventListener(type, (event) => {
      const element = closest(event, "[data-points]");
      if (!element) return;
      const layer = new Layer(element);
      markActive(layer);
      // A live region is silent about what it held when it was made.
      const announcer = announcerOf(layer);
      setTimeout(() => {
        announcer.textContent = element === document.activeElement ? describe(layer) : "";
      }, 100);
    });
  }
}
