// Chooses what answers a figure. Importing NumPy or another package blocks a worker for a while,
// so on a page that has other figures too, those that need a package get a second worker.

import { tr } from "../words.js";
import { Prerendered } from "./prerendered.js";
import { Python, python } from "./python.js";

/** @typedef {import("../figure/figure.js").Spec} Spec */

// It waits for the first, and then finds the interpreter in the browser's cache.
const second = new Python();
second.hold();
python.addEventListener("change", () => python.status === "ready" && second.release());
second.addEventListener("change", () => {
  // Try again starts another.
  if (second.status === "failed") second.end(tr("Python could not start: #1.", second.cause));
});
document.addEventListener("pgm:page", () => {
  if (!liveSpecs().some(usesPackages)) second.end();
  for (const it of [python, second]) it.stopAbandoned();
});

/** @param {Spec} spec */
function usesPackages({ needs }) {
  return needs.some((name) => name.startsWith("package-"));
}

/** @returns {Spec[]} Those of a page's demos and questions that Python draws. */
function liveSpecs(page = document) {
  const figures = page.querySelectorAll("figure[data-spec]:is([data-widget], [data-question])");
  const specs = [...figures].map((figure) => JSON.parse(figure.getAttribute("data-spec") ?? ""));
  return specs.filter(({ states }) => !states);
}

/** @param {Spec} spec That of a figure in the page. */
export function answererFor(spec) {
  if (spec.states) return new Prerendered(spec.states, spec.start);
  return usesPackages(spec) && !liveSpecs().every(usesPackages) ? second : python;
}

/**
 * Have a running Python import a page's widgets, while the browser lays that page out.
 * @param {Document} page One that is about to be shown.
 */
export function importWidgetsOf(page) {
  if (python.status !== "ready") return;
  const light = liveSpecs(page).filter((spec) => !usesPackages(spec));
  const modules = new Map(light.map((spec) => [spec.module, spec]));
  for (const { module, name, needs } of modules.values()) python.ask({ module, name }, needs);
}
