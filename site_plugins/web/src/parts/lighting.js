// Lights the parts that share a name with whatever the reader points at, taps or tabs to.

import { closest } from "../figure/gestures.js";

const PICTURE = ".pgm-frame, .pgm-diagram";
const DRAWING = ".pgm-marks, .pgm-diagram > svg";
// How many pixels the pointer may be from a part of a picture.
const REACH = 12;
const FIGURE = "figure[data-spec]";
// Parts of one of these do not light each other: only a term or another view gives a name meaning.
const VIEW = ".pgm-term, .pgm-key > *, .pgm-diagram, .pgm-plot, .pgm-bars, .pgm-mosaic, table";

/** @type {Element | null} What is pointed at. */
let pointed = null;
/** @type {Element | null} What has the keyboard's focus, unless the reader has since pointed. */
let focused = null;
/** @type {Record<"data-lit" | "data-dimmed", Element[]>} */
const marked = { "data-lit": [], "data-dimmed": [] };

/** @param {Element} part */
function namesOf(part) {
  return part.getAttribute("data-part")?.split(" ") ?? [];
}

/**
 * What lights with a part. A figure reaches itself and the prose; the prose reaches every figure.
 * @param {Element} part
 */
function partnersOf(part) {
  const [figure, view] = [part.closest(FIGURE), part.closest(VIEW) ?? part];
  const selector = namesOf(part).map((name) => `[data-part~="${CSS.escape(name)}"]`);
  const namesakes = [...document.querySelectorAll(selector.join())].filter(
    (other) => !figure || (other.closest(FIGURE) ?? figure) === figure,
  );
  const isNear = (/** @type {Element} */ other) => (other.closest(VIEW) ?? other) === view;
  const isTwin = (/** @type {Element} */ other) => `${namesOf(other)}` === `${namesOf(part)}`;
  if (namesakes.every(isNear)) return [];
  return namesakes.filter((other) => !isNear(other) || isTwin(other));
}

/**
 * The innermost part around an element that has partners lights them.
 * @param {Element | null} element
 * @returns {Element[]}
 */
function litBy(element) {
  const part = element?.isConnected ? element.closest('[data-part]:not([data-part=""])') : null;
  if (!part) return [];
  const partners = partnersOf(part);
  return partners.length ? partners : litBy(part.parentElement);
}

/**
 * The other parts of the pictures that hold these.
 * @param {Element[]} parts
 */
function dimmedBy(parts) {
  const drawings = new Set(parts.map((part) => part.parentElement?.closest(DRAWING)));
  const others = [...drawings].flatMap((it) => [...(it?.querySelectorAll("[data-part]") ?? [])]);
  return others.filter((it) => !it.closest("[data-lit]") && !it.querySelector("[data-lit]"));
}

/**
 * Give an attribute to these elements, and take it from those that had it.
 * @param {keyof typeof marked} name
 * @param {Element[]} elements
 */
function mark(name, elements) {
  const wanted = new Set(elements);
  for (const element of marked[name]) if (!wanted.has(element)) element.removeAttribute(name);
  for (const element of elements) element.toggleAttribute(name, true);
  marked[name] = elements;
}

function light() {
  const byKeyboard = litBy(focused);
  const lit = byKeyboard.length ? byKeyboard : litBy(pointed);
  mark("data-lit", lit);
  mark("data-dimmed", dimmedBy(lit));
}

function forget() {
  pointed = focused = null;
  light();
}

/** @param {Event} event */
function elementOf({ target }) {
  return target instanceof Element ? target : null;
}

/**
 * What is under the pointer. In a picture a part close by will do, as a line is hard to hit.
 * @param {PointerEvent} event
 */
function aimOf(event) {
  const [target, picture] = [elementOf(event), closest(event, PICTURE)];
  if (!picture?.querySelector("[data-part]") || picture.contains(closest(event, "[data-part]")))
    return target;
  for (let reach = 2; reach <= REACH; reach += 2) {
    for (const [dx, dy] of [
      [0, reach],
      [0, -reach],
      [reach, 0],
      [-reach, 0],
    ]) {
      const near = document.elementFromPoint(event.clientX + dx, event.clientY + dy);
      if (picture.contains(near?.closest("[data-part]") ?? null)) return near;
    }
  }
  return target;
}

/** @param {PointerEvent} event */
function point(event) {
  const aim = aimOf(event);
  if (aim === pointed) return;
  pointed = aim;
  if (aim?.closest("[data-part]")) focused = null;
  light();
}

/**
 * A stroke that starts on a part must not dim the rest while it lasts. A dragged handle stays lit.
 * @param {PointerEvent} event
 */
function drag(event) {
  if (!pointed || pointed.closest("[data-points]") || !closest(event, ".pgm-frame")) return;
  pointed = null;
  light();
}

export function listenToPointing() {
  document.addEventListener("pointermove", (event) => (event.buttons ? drag : point)(event));
  // A tap leaves a part lit until the next, so the reader can scroll to see what else is.
  document.addEventListener("pointerup", (event) => event.pointerType === "touch" && point(event));
  document.addEventListener("pointerout", ({ relatedTarget, pointerType }) => {
    if (relatedTarget || pointerType === "touch") return;
    pointed = null;
    light();
  });
  document.addEventListener("focusin", (event) => {
    const element = elementOf(event);
    // A control's own parts stand for it, as the dots of `Points` do.
    const part = element?.matches("[role=application]") && element.querySelector("[data-part]");
    focused = element?.matches(":focus-visible") ? part || element : null;
    if (focused) pointed = null;
    light();
  });
  document.addEventListener("focusout", () => {
    focused = null;
    light();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && forget());
  document.addEventListener("pgm:page", () => (pointed ?? focused)?.isConnected || forget());
  document.addEventListener("pgm:shown", light);
}
