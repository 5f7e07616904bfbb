// The boxes that scroll. The keyboard can reach them, and a picture may name a point to keep in
// view, such as a trellis's current step.

import { reducedMotion } from "../parts/motion.js";
import { THEME_SCROLLERS } from "../theme/page.js";

const SCROLLERS = `.pgm-scroll, .pgm-formula, .pgm-equation, ${THEME_SCROLLERS}`;

/** @type {WeakMap<Element, string>} The point that each box was centred on, and its width then. */
const centred = new WeakMap();

/**
 * Let the keyboard reach whatever has to be scrolled.
 * @param {ParentNode} scope
 */
export function markScrollers(scope) {
  const candidates = [...scope.querySelectorAll(SCROLLERS)];
  const overflowing = candidates.filter(
    (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight,
  );
  for (const box of overflowing) box.setAttribute("tabindex", "0");
}

/** @param {ParentNode} scope */
function centre(scope) {
  for (const box of scope.querySelectorAll(".pgm-scroll[data-centre]")) {
    const share = box.getAttribute("data-centre");
    // While the point stays the same, the reader may scroll away from it.
    const view = `${share} ${box.clientWidth}`;
    if (centred.get(box) === view) continue;
    const left = Number(share) * box.scrollWidth - box.clientWidth / 2;
    const isSmooth = centred.has(box) && !reducedMotion.matches;
    box.scrollTo({ left, behavior: isSmooth ? "smooth" : "instant" });
    centred.set(box, view);
  }
}

/** @param {ParentNode} scope */
function update(scope) {
  centre(scope);
  // Until the page has loaded, `frame.css` puts off the layout of figures that are off screen.
  if (scope === document && document.readyState !== "complete") return;
  requestAnimationFrame(() => markScrollers(scope));
}

export function listenToScrollers() {
  const loaded = () => document.documentElement.classList.add("pgm-loaded");
  if (document.readyState === "complete") loaded();
  else addEventListener("load", loaded);
  for (const type of ["load", "resize"]) addEventListener(type, () => update(document));
  document.fonts.addEventListener("loadingdone", () => update(document));
  for (const type of ["pgm:page", "pgm:shown"]) {
    document.addEventListener(type, ({ target }) => update(/** @type {ParentNode} */ (target)));
  }
}
