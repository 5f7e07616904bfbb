// Decides whether a change of view is played or simply shown.

import { apart } from "../figure/gestures.js";
import { partsOf } from "./changes.js";
import { glide, MOTION, stopGlide } from "./glide.js";
import { identityOf, tokensOf, travel } from "./tokens.js";

// Views that come faster than this already look like motion, and a glide would lag behind them.
const FILM_MS = 100;
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {WeakMap<Element, number>} When each view last changed. */
const changed = new WeakMap();
/** @type {PointerEvent | undefined} */
let pressed;
let isDragging = false;

/**
 * Run `morph`, with whatever motion suits.
 * @param {HTMLElement} view
 * @param {() => void} morph
 */
export function withMotion(view, morph) {
  const isFilm = performance.now() - (changed.get(view) ?? -Infinity) < FILM_MS;
  const tokens = tokensOf(view);
  // The morph may give a token's element to another token. Asking for animations forces a layout.
  if (changed.has(view)) {
    for (const token of tokens) for (const journey of token.getAnimations()) journey.cancel();
  }
  // A page that is still being parsed has no frames to spare.
  const isUnseen = document.hidden || document.readyState === "loading";
  if (isDragging || isFilm || reducedMotion.matches || isUnseen) {
    stopGlide(view);
    morph();
  } else {
    const resting = new Set(tokens.map(identityOf));
    if (partsOf(view).size) glide(view, morph);
    else morph();
    travel(tokensOf(view).filter((token) => !resting.has(identityOf(token))));
  }
  changed.set(view, performance.now());
}

export function listenToMotion() {
  const early = { capture: true };
  /** @param {PointerEvent} event */
  const note = (event) => {
    pressed = event.type === "pointerdown" ? event : undefined;
    isDragging = false;
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"]))
    addEventListener(type, note, early);
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!event.buttons) note(event);
    isDragging ||= Boolean(pressed && apart(event, pressed) >= 2);
  };
  addEventListener("pointermove", follow, early);
  addEventListener("beforeprint", () => {
    for (const it of document.getAnimations()) if (it.id === MOTION) it.finish();
  });
}
