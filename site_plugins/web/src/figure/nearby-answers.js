// Stored answers compete with Python for bandwidth, so only those near the screen are fetched.

import { python } from "../python/python.js";
import { allFigures, figureOf } from "./figure.js";

/** @param {import("./figure.js").Figure | undefined} figure */
function fetchAnswers(figure) {
  if (python.status !== "ready") figure?.storedAnswers();
}

const nearby = new IntersectionObserver(
  (entries) => {
    for (const entry of entries) if (entry.isIntersecting) fetchAnswers(figureOf(entry.target));
  },
  { rootMargin: "150% 0px" },
);

/** Fetch those of the first demo now, and those of each other figure as it nears the screen. */
export function fetchAnswersNearby() {
  nearby.disconnect();
  if (python.status === "ready") return;
  fetchAnswers(figureOf(document.querySelector("figure[data-widget]")));
  for (const { element } of allFigures()) nearby.observe(element);
}
