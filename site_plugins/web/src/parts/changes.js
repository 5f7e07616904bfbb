// What became of each named part between two drawings: it stayed, came or went.

import { between } from "./between.js";

/**
 * @typedef {object} Changes
 * @property {[old: Element, now: Element][]} parts The named parts that are in both drawings.
 * @property {[old: Element, now: Element][]} repainted Elements whose colours may differ.
 * @property {Tween[]} tweens
 * @property {Element[]} came
 * @property {Element[]} went
 */
/** @typedef {{element: Element, name: string, at: import("./between.js").Between}} Tween */

const NAMED = "[data-part], [data-glide]";
// Terms are words in a line, tokens travel, and a canvas draws its own drags.
const STILL = ".pgm-term, [data-route], [data-route] *, .pgm-canvas *, [data-keep] *";
export const PAINT = ["class", "style", "fill", "stroke"];

/**
 * A view's parts, each under its element's kind, its name and its place among its namesakes.
 * @param {Element} view
 */
export function partsOf(view) {
  /** @type {Map<string, Element>} */
  const parts = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const part of view.querySelectorAll(`:is(${NAMED}):not(${STILL})`)) {
    const name = `${part.tagName} ${part.getAttribute("data-glide") ?? part.getAttribute("data-part")}`;
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    parts.set(`${count} ${name}`, part);
  }
  return parts;
}

/**
 * All that gives an element its colours, without the numbers that give it its place.
 * @param {Element} element
 */
function paintOf(element) {
  const text = PAINT.map((name) => element.getAttribute(name)).join();
  return text.replace(/([:(, ])-?[\d.]+(%|px|em)/g, "$1");
}

/**
 * Note how an element differs from its former self, and so on down to any part within it.
 * @param {Element} old
 * @param {Element} now
 * @param {Changes} changes
 * @param {Set<Element>} blending The old elements that were between two colours.
 * @param {boolean} inheritsPaint
 */
function compare(old, now, changes, blending, inheritsPaint = false) {
  const isRepainted = inheritsPaint || paintOf(old) !== paintOf(now);
  const tweens = [];
  for (const name of now.getAttributeNames()) {
    const value = now.getAttribute(name) ?? "";
    const from = old.getAttribute(name) ?? value;
    const at = from === value ? undefined : between(name, from, value);
    if (at) tweens.push({ element: now, name, at });
    else if (from !== value && (name === "d" || name === "points")) {
      changes.went.push(old);
      changes.came.push(now);
      return;
    }
  }
  changes.tweens.push(...tweens);
  if (isRepainted || blending.has(old)) changes.repainted.push([old, now]);
  const [olds, nows] = [old, now].map(({ children }) =>
    [...children].filter((child) => !child.matches(`${NAMED}, ${STILL}, math`)),
  );
  let next = 0;
  for (const child of nows) {
    const match = olds.findIndex((it, index) => index >= next && it.tagName === child.tagName);
    if (match < 0) changes.came.push(child);
    else {
      changes.went.push(...olds.slice(next, match));
      compare(olds[match], child, changes, blending, isRepainted);
      next = match + 1;
    }
  }
  changes.went.push(...olds.slice(next));
}

/**
 * @param {Element} before A copy of the view as it was.
 * @param {Element} view
 * @param {Set<Element>} blending
 */
export function changesBetween(before, view, blending) {
  /** @type {Changes} */
  const changes = { parts: [], repainted: [], tweens: [], came: [], went: [] };
  const olds = partsOf(before);
  for (const [key, now] of partsOf(view)) {
    const old = olds.get(key);
    olds.delete(key);
    if (!old) changes.came.push(now);
    else {
      changes.parts.push([old, now]);
      if (blending.size || !old.isEqualNode(now)) compare(old, now, changes, blending);
    }
  }
  changes.went.push(...olds.values());
  return { ...changes, came: outermost(changes.came), went: outermost(changes.went) };
}

/** @param {Element[]} elements */
function outermost(elements) {
  const all = new Set(elements);
  return elements.filter((element) => {
    for (let it = element.parentElement; it; it = it.parentElement) if (all.has(it)) return false;
    return !element.matches("input");
  });
}
