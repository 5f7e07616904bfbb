// Hands the record to the figures that show mastery, and blanks them while they are out of date.

import { python } from "../python/python.js";
import { later, tr } from "../words.js";
import { marksOf } from "./record.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */

const WAITING = later(
  "You have answered some questions. Your standing will show once Python has started.",
);

/** @type {WeakMap<Figure, string>} The marks last sent to each figure. */
const sent = new WeakMap();
/** @type {WeakMap<Figure, string>} The marks that each shows, or "" while it is blank. */
const drawn = new WeakMap();

/**
 * @param {Figure} figure
 * @param {import("./record.js").Progress} progress
 * @param {boolean} isBehind Whether some answers are still to be marked.
 */
export function showStanding(figure, progress, isBehind) {
  const [name] = figure.parameters("Progress");
  const start = figure.spec.start[name];
  const ids = Object.keys(JSON.parse(start));
  const marks = marksOf(progress, ids.length ? ids : undefined);
  const shown = drawn.get(figure) ?? start;
  // A Python that is running redraws at once, and a blank would only flicker.
  const isQuick = shown && figure.live && python.status === "ready";
  if (isBehind || (marks !== shown && !isQuick)) blank(figure);
  else figure.element.dataset.standing = "known";
  if (isBehind || marks === (sent.get(figure) ?? shown)) return;
  sent.set(figure, marks);
  figure.change({ [name]: marks });
}

/** @param {Figure} figure */
export function standingShown(figure) {
  if (!figure.settled && drawn.get(figure) === "") return blank(figure);
  drawn.set(figure, figure.state[figure.parameters("Progress")[0]]);
  figure.element.dataset.standing = "known";
}

/** @param {Figure} figure */
function blank(figure) {
  if (figure.settled) sent.delete(figure);
  drawn.set(figure, "");
  figure.element.dataset.standing = "unknown";
  figure.view.querySelector(".pgm-sentence")?.replaceChildren(tr(WAITING));
  for (const status of figure.view.querySelectorAll(".pgm-standing")) status.replaceChildren("…");
}
