// Tells the reader how Python is doing, and runs the buttons around each figure.

import { python } from "../python/python.js";
import { percent, tr } from "../words.js";
import { allFigures, figureOf } from "./figure.js";
import { share } from "./sharing.js";

let scheduled = false;

/** The figures that Python draws. */
const liveFigures = () => allFigures().filter(({ spec }) => !spec.states);

function paint() {
  scheduled = false;
  const loaded = Math.round(python.progress * 100);
  const starting =
    loaded < 99 ? tr("Loading Python, #1", percent(loaded / 100)) : tr("Starting Python");
  for (const figure of liveFigures()) {
    const label = figure.part("loading");
    const text = python.status === "idle" ? "" : starting;
    if (label.textContent !== text) label.textContent = text;
    label.style.setProperty("--loaded", `${loaded}%`);
  }
}

export function showStatus() {
  const figures = liveFigures();
  const html = document.documentElement;
  if (!figures.length || python.status === "idle") {
    delete html.dataset.python;
    return;
  }
  const allLive = figures.every(({ live }) => live);
  const status = python.status === "ready" && !allLive ? "loading" : python.status;
  if (html.dataset.python !== status) {
    html.dataset.python = status;
    const cause = status === "failed" ? tr("Python could not start: #1.", python.cause) : "";
    for (const figure of figures) figure.part("failure").firstElementChild?.replaceChildren(cause);
    document.dispatchEvent(new CustomEvent("pgm:python", { detail: status }));
  }
  if (status === "loading" && !scheduled) {
    scheduled = true;
    setTimeout(paint, 100);
  }
}

/** @type {Record<string, (figure: import("./figure.js").Figure) => void>} */
export const actions = {
  reset: (figure) => figure.reset(),
  share,
  again: (figure) => figure.change({}),
  restart: () => python.restart(),
  stop: ({ answerer }) => "stop" in answerer && answerer.stop(),
};

export function listenToStatus() {
  python.addEventListener("change", showStatus);
  document.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[data-action]");
    const figure = figureOf(button);
    if (figure) actions[button?.getAttribute("data-action") ?? ""]?.(figure);
  });
}
