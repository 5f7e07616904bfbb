// Pointers and arrow keys on a canvas. A drag is drawn here, and its end is sent to Python.

import { apart, arrowOf, closest, isDoubleTap, SLOP } from "../figure/gestures.js";
import { figureOf } from "../lent.js";
import { cameraOf, centreOf, overlay } from "./camera.js";
import { send } from "./commands.js";

/** @typedef {{move(event: PointerEvent): void, end(event?: PointerEvent): void}} Drag */

/** @type {Map<number, PointerEvent>} Each pointer that is down, where it last was. */
const pointers = new Map();
/** @type {{canvas: HTMLElement, down: PointerEvent, drag?: Drag} | undefined} */
let gesture;
/** @type {PointerEvent | undefined} */
let lastTap;

/**
 * Straight lines from some fixed points to one that moves.
 * @param {HTMLElement} canvas
 * @param {number[][]} anchors
 */
function rubberBands(canvas, anchors) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.classList.add("pgm-rubber");
  return {
    /** @param {number[]} point */
    to(point) {
      if (!path.isConnected) canvas.querySelector("svg")?.append(path);
      path.setAttribute("d", anchors.map((anchor) => `M${anchor}L${point}`).join(""));
    },
    remove: () => path.remove(),
  };
}

/**
 * @param {HTMLElement} canvas
 * @param {HTMLElement} item
 * @param {PointerEvent} down
 * @returns {Drag}
 */
function moving(canvas, item, down) {
  const { key } = item.dataset;
  const lines = [...canvas.querySelectorAll(`[data-ends~="${key}"]`)];
  const ends = lines.flatMap((line) => line.getAttribute("data-ends")?.split(" ") ?? []);
  const anchors = ends
    .map((end) => end !== key && canvas.querySelector(`[data-key="${end}"]`))
    .filter((other) => other instanceof HTMLElement)
    .map(centreOf);
  const [x, y] = centreOf(item);
  const bands = rubberBands(canvas, anchors);
  const shifted = overlay(item);
  const hidden = lines.map(overlay);
  for (const line of hidden) line.set({ visibility: "hidden" });
  /** @param {PointerEvent} event */
  const offset = ({ clientX, clientY }) =>
    [clientX - down.clientX, clientY - down.clientY].map(
      (way) => way / cameraOf(canvas).magnification,
    );
  const restore = () => {
    for (const part of [bands, shifted, ...hidden]) part.remove();
  };
  return {
    move(event) {
      const [dx, dy] = offset(event);
      shifted.set({ translate: `${dx}px ${dy}px`, zIndex: 2 });
      bands.to([x + dx, y + dy]);
    },
    end(event) {
      const figure = figureOf(canvas);
      if (!event || !figure) return restore();
      send(item, "move", ...offset(event).map(Math.round));
      figure.answered().then(restore);
    },
  };
}

/**
 * @param {HTMLElement} canvas
 * @param {HTMLElement} item
 * @param {HTMLElement} handle
 * @returns {Drag}
 */
function joining(canvas, item, handle) {
  const camera = cameraOf(canvas);
  const band = rubberBands(canvas, [centreOf(item)]);
  return {
    move: ({ clientX, clientY }) => band.to(camera.pointAt(clientX, clientY)),
    end(event) {
      band.remove();
      const under = event && document.elementFromPoint(event.clientX, event.clientY);
      if (!under || !canvas.contains(under) || item.contains(under)) return;
      const key = under.closest(".pgm-item")?.getAttribute("data-key");
      if (key) send(handle, "join", Number(key));
      else send(handle, "drop", ...camera.pointAt(event.clientX, event.clientY).map(Math.round));
    },
  };
}

/**
 * One pointer pans, and two also zoom.
 * @param {HTMLElement} canvas
 * @returns {Drag}
 */
function panning(canvas) {
  const camera = cameraOf(canvas);
  return {
    move(event) {
      const before = pointers.get(event.pointerId) ?? event;
      const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
      if (other) {
        const factor = apart(event, other) / Math.max(apart(before, other), 1);
        camera.zoom(factor, camera.pointAt(other.clientX, other.clientY));
      }
      const share = other ? 0.5 : 1;
      camera.pan(
        (event.clientX - before.clientX) * share,
        (event.clientY - before.clientY) * share,
      );
    },
    end() {},
  };
}

/**
 * @param {HTMLElement} canvas
 * @param {PointerEvent} down
 */
function dragFrom(canvas, down) {
  const item = closest(down, ".pgm-item");
  const handle = closest(down, ".pgm-handle");
  if (item && handle) return joining(canvas, item, handle);
  return item?.dataset.move ? moving(canvas, item, down) : panning(canvas);
}

/**
 * @param {HTMLElement} canvas
 * @param {PointerEvent} tap
 */
function tapBackground(canvas, tap) {
  const isDouble = isDoubleTap(tap, lastTap);
  lastTap = isDouble ? undefined : tap;
  const point = cameraOf(canvas).pointAt(tap.clientX, tap.clientY).map(Math.round);
  if (isDouble) send(canvas, "double-tap", ...point);
  else send(canvas, "tap");
}

/** @param {PointerEvent} event */
function release(event) {
  if (!pointers.delete(event.pointerId) || pointers.size || !gesture) return;
  const { canvas, down, drag } = gesture;
  const completed = event.type === "pointerup";
  gesture = undefined;
  drag?.end(completed ? event : undefined);
  if (!drag && completed && !closest(down, ".pgm-item, [data-set]")) tapBackground(canvas, down);
}

export function listenToDrags() {
  document.addEventListener("pointerdown", (event) => {
    const canvas = closest(event, ".pgm-canvas");
    if (!canvas || event.button || closest(event, ".pgm-camera")) return;
    gesture?.drag?.end();
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    gesture = { canvas, down: event, drag: pointers.size > 1 ? panning(canvas) : undefined };
  });
  document.addEventListener("pointermove", (event) => {
    if (!gesture || !pointers.has(event.pointerId)) return;
    if (!gesture.drag) {
      if (apart(event, gesture.down) < SLOP) return;
      // The click that ends the drag then goes to the canvas, and presses nothing.
      gesture.canvas.setPointerCapture(event.pointerId);
      gesture.drag = dragFrom(gesture.canvas, gesture.down);
    }
    gesture.drag.move(event);
    pointers.set(event.pointerId, event);
  });
  document.addEventListener("pointerup", release);
  document.addEventListener("pointercancel", release);
  document.addEventListener("keydown", (event) => {
    const canvas = closest(event, ".pgm-canvas");
    const arrow = arrowOf(event);
    if (!canvas || !arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [dx, dy] = arrow.map((way) => way * (event.shiftKey ? 50 : 10));
    const item = closest(event, "[data-move]");
    if (item) send(item, item.dataset.nudgeItem ? "nudge-item" : "move", dx, dy);
    else cameraOf(canvas).pan(-4 * dx, -4 * dy);
  });
}
