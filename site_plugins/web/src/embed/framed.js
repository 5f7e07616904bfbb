// What an embed page does for the page around it.

import { allFigures } from "../figure/figure.js";
import { python } from "../python/python.js";
import { tr } from "../words.js";

const TOUCHES = ["pointerdown", "focusin", "click", "input"];

/** A figure that opens in a state of its own would otherwise start Python unasked. */
function holdPython() {
  const html = document.documentElement;
  python.hold();
  html.classList.add("pgm-held");
  html.style.setProperty("--pgm-held-words", JSON.stringify(tr("Select to show this figure")));
  /** @param {Event} event */
  const release = ({ type, target }) => {
    // Lifted under a finger, the veil would let the tap through to the control beneath it.
    const isVeil = target instanceof Element && target.matches("[data-status=busy]");
    if (isVeil && type === "pointerdown") return;
    for (const touch of TOUCHES) removeEventListener(touch, release, true);
    html.classList.remove("pgm-held");
    for (const figure of allFigures()) figure.wake();
    python.release();
  };
  for (const type of TOUCHES) addEventListener(type, release, true);
}

export function setUpEmbed() {
  if (parent === self) return;
  holdPython();
  document.documentElement.classList.add("pgm-framed");
  new ResizeObserver(() => {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(document.documentElement);
}
