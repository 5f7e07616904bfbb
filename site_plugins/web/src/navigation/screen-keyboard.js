// When an on-screen keyboard opens, a browser shows the field, but not the button that goes with it.

import { clearBand, distanceIntoView, hold } from "./arrival.js";

function showFieldAndButton() {
  const field = document.activeElement;
  const figure = field?.matches(":read-write") && field.closest(".pgm-figure");
  if (!field || !figure) return;
  const band = clearBand();
  // An editor that is too tall is left to the browser, which follows the caret.
  for (const last of [figure.querySelector(".pgm-primary"), field]) {
    const { top } = field.getBoundingClientRect();
    const { bottom } = last?.getBoundingClientRect() ?? { bottom: top };
    if (bottom <= top || bottom - top > band.bottom - band.top) continue;
    hold(field, top - distanceIntoView({ top, bottom }));
    return;
  }
}

export function listenToScreenKeyboard() {
  const viewport = visualViewport;
  if (!viewport) return;
  let height = Infinity;
  let scale = 1;
  viewport.addEventListener("resize", () => {
    // Pinching shrinks the viewport too.
    if (viewport.height < height && viewport.scale === scale) showFieldAndButton();
    ({ height, scale } = viewport);
  });
}
