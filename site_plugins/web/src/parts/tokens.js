// Sends tokens along their routes, to the places where Python drew them: see `token.py`.

import { MOTION } from "./glide.js";

const TURN_MS = 600;
// Many turns are each made shorter, so that the last has arrived by this time.
const LONGEST_MS = 3600;
const SAMPLES = 24;
const LIGHTING = / data-(lit|dimmed)=""/g;

/** @param {Element} view */
export function tokensOf(view) {
  return [...view.querySelectorAll("[data-route]")].filter((it) => it instanceof SVGElement);
}

/**
 * What tells one token from another: where it comes from and what it carries. One that is only
 * recoloured, or moved aside for another, has not been sent again.
 * @param {Element} token
 */
export function identityOf(token) {
  const { part, route, span = "", turn } = /** @type {SVGElement} */ (token).dataset;
  // The first child is the arrowhead, which turns with the route.
  const carried = [...token.children].slice(1).map((it) => it.outerHTML);
  return [part, route, span.split(" ")[0], turn, ...carried].join().replace(LIGHTING, "");
}

/**
 * Whether any of a view's tokens is on its way.
 * @param {Element} view
 */
export function isTravelling(view) {
  return tokensOf(view).some((token) => token.getAnimations().length);
}

/**
 * The way there, as offsets from where the token rests, which may be beside its route.
 * @param {SVGElement} token
 */
function journeyOf(token) {
  const { route = "", span = "0 1", routeBox } = token.dataset;
  const [from, to] = span.split(" ").map(Number);
  const frame = token.closest(".pgm-frame");
  const [width, height] = routeBox?.split(" ").map(Number) ?? [];
  const [across, down] =
    frame && routeBox ? [frame.clientWidth / width, frame.clientHeight / height] : [1, 1];
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", route);
  const length = path.getTotalLength();
  if (!length) return [];
  const end = path.getPointAtLength(to * length);
  // A token comes out of a node, or waits unseen for its turn. One that hops in a plot must not blink.
  const fadesIn = !routeBox || Number(token.dataset.turn ?? 0) > 0;
  return Array.from({ length: SAMPLES + 1 }, (_, step) => {
    const { x, y } = path.getPointAtLength((from + ((to - from) * step) / SAMPLES) * length);
    const translate = `${(x - end.x) * across}px ${(y - end.y) * down}px`;
    return { translate, opacity: fadesIn ? Math.min(step / 2, 1) : 1 };
  });
}

/**
 * Each token waits for those with an earlier turn.
 * @param {SVGElement[]} tokens
 */
export function travel(tokens) {
  const turnOf = (/** @type {SVGElement} */ token) => Number(token.dataset.turn ?? 0);
  const turns = [...new Set(tokens.map(turnOf))].sort((a, b) => a - b);
  const duration = Math.min(TURN_MS, LONGEST_MS / turns.length);
  const journeys = tokens.map(journeyOf);
  for (const [index, token] of tokens.entries()) {
    const delay = duration * turns.indexOf(turnOf(token));
    const timing = { id: MOTION, duration, delay, easing: "ease-in-out" };
    token.animate(journeys[index], { ...timing, fill: "backwards" });
  }
}
