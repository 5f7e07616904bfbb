// A ghost is the copy of a part that has gone, put back where it was so that it can fade.

import { boxesOf, measure } from "./snapshot.js";

/** @typedef {import("./snapshot.js").Snapshot} Snapshot */

/**
 * Where a ghost can go, if what held it is still there and still the same kind of thing.
 * @param {Element} ghost
 * @param {Snapshot} snapshot
 */
function homeOf(ghost, { originals, places }) {
  const old = /** @type {Element} */ (ghost.parentElement);
  const parent = originals.get(old);
  if (!parent?.isConnected || old.classList[0] !== parent.classList[0]) return;
  if (["data-part", "viewBox"].some((it) => old.hasAttribute(it) !== parent.hasAttribute(it)))
    return;
  // Without a known place, a box in the flow would push its neighbours aside.
  const isInFlow = ghost instanceof HTMLElement && !/left:/.test(ghost.getAttribute("style") ?? "");
  if (isInFlow && ![ghost, ...ghost.children].some((it) => places.has(it))) return;
  const next = ghost instanceof SVGElement && parent.children[[...old.children].indexOf(ghost)];
  return { parent, next: next || null };
}

/**
 * Take ghosts out of the flow, and move them to where their parts stood.
 * @param {Element[]} boxes
 * @param {Snapshot} snapshot
 * @param {ReturnType<typeof measure>} measured The view, before any ghost was in its flow.
 */
function lift(boxes, snapshot, { viewBox, zoom }) {
  const lifted = boxes.flatMap((element) => {
    const box = snapshot.places.get(element)?.box;
    return box && element instanceof HTMLElement ? [{ element, box }] : [];
  });
  for (const { element, box } of lifted) {
    const size = `width:${box.width / zoom}px;height:${box.height / zoom}px`;
    element.style.cssText += `;position:absolute;box-sizing:border-box;${size}`;
  }
  const landed = lifted.map(({ element }) => element.getBoundingClientRect());
  for (const [index, { element, box }] of lifted.entries()) {
    const dx = box.x - snapshot.viewBox.x - (landed[index].x - viewBox.x);
    const dy = box.y - snapshot.viewBox.y - (landed[index].y - viewBox.y);
    element.style.translate = `${dx / zoom}px ${dy / zoom}px`;
  }
}

/**
 * Put ghosts in the view. Gives those that found a home, and the boxes that they make.
 * @param {Element[]} went Elements of the snapshot's copy.
 * @param {HTMLElement} view
 * @param {Snapshot} snapshot
 */
export function raiseGhosts(went, view, snapshot) {
  const homes = went.map((ghost) => homeOf(ghost, snapshot));
  const ghosts = went.filter((_, index) => homes[index]);
  const measured = ghosts.some((it) => it instanceof HTMLElement) && measure(view);
  for (const [index, ghost] of went.entries()) {
    const home = homes[index];
    if (!home) continue;
    for (const it of [ghost, ...ghost.querySelectorAll("*")])
      for (const name of ["id", "name", "data-part", "data-glide"]) it.removeAttribute(name);
    ghost.setAttribute("aria-hidden", "true");
    ghost.setAttribute("inert", "");
    home.parent.insertBefore(ghost, home.next);
  }
  const boxes = ghosts.flatMap(boxesOf);
  if (measured) lift(boxes, snapshot, measured);
  return { ghosts, boxes };
}
