// Pans and zooms a canvas. The transform is set by an animation, which a redrawing leaves alone.

import { closest } from "../figure/gestures.js";
import { allFigures } from "../lent.js";
import { onEffect } from "./commands.js";

const MARGIN = 16;
const FOOT = 32; // Room for a message.
// Scales: the limits of zooming, the most that Fit uses, and the least at which text can be read.
const LEAST = 0.03;
const MOST = 3;
const MOST_FITTED = 1.15;
const READABLE = 0.7;
// Below these scales, the figure has `data-far` and `data-small`.
const FAR = 0.5;
const SMALL = 1.1;

/** @type {WeakMap<Element, Camera>} */
const cameras = new WeakMap();

/** @param {HTMLElement} canvas */
export function cameraOf(canvas) {
  const camera = cameras.get(canvas) ?? new Camera(canvas);
  cameras.set(canvas, camera);
  return camera;
}

/**
 * Style an element without touching its attributes, which belong to Python.
 * @param {Element} element
 */
export function overlay(element) {
  const animation = element.animate([], { fill: "forwards" });
  const effect = /** @type {KeyframeEffect} */ (animation.effect);
  return {
    set: (/** @type {Keyframe} */ style) => effect.setKeyframes([style, style]),
    remove: () => animation.cancel(),
  };
}

/** `x` and `y` are the point of the plane that is in the middle of the canvas. */
class Camera {
  x = 0;
  y = 0;
  scale = 1;
  scene = "";
  /** Whether the reader has left the view as it was fitted. */
  fitted = true;

  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.plane = /** @type {HTMLElement} */ (canvas.firstElementChild);
    this.style = overlay(this.plane);
    new ResizeObserver(() => this.fitted && this.fit()).observe(canvas);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /**
   * The wheel scrolls the page until the canvas has focus. A pinch, which sets Ctrl, always zooms.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey && !this.canvas.matches(":focus-within")) return;
    event.preventDefault();
    const turn = Math.max(-25, Math.min(event.deltaY, 25));
    this.zoom(Math.exp(-turn / 130), this.pointAt(event.clientX, event.clientY));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  look(x, y, scale = this.scale) {
    Object.assign(this, { x, y, scale, fitted: false });
    this.style.set({ transform: `scale(${scale}) translate(${-x}px, ${-y}px)` });
    // From afar, styles can trade an item's detail for larger words.
    const figure = this.canvas.closest("figure");
    figure?.toggleAttribute("data-far", scale < FAR);
    // They can also replace its small targets with one that a finger can hit.
    figure?.toggleAttribute("data-small", scale < SMALL);
  }

  fit() {
    const [left, top, right, bottom] = (this.canvas.dataset.bounds ?? "").split(" ").map(Number);
    const across = (this.canvas.clientWidth - 2 * MARGIN) / (right - left);
    const down = (this.canvas.clientHeight - 2 * MARGIN - FOOT) / (bottom - top);
    const scale = Math.max(LEAST, Math.min(across, down, MOST_FITTED));
    this.look((left + right) / 2, (top + bottom + FOOT / scale) / 2, scale);
    this.fitted = true;
  }

  /** How many of the window's pixels one of the plane's takes. Full screen magnifies the figure. */
  get magnification() {
    return this.scale * Number(this.canvas.closest("figure")?.style.scale || 1);
  }

  /**
   * The point of the plane that lies under a point of the window.
   * @param {number} clientX
   * @param {number} clientY
   */
  pointAt(clientX, clientY) {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    return [
      this.x + (clientX - x - width / 2) / this.magnification,
      this.y + (clientY - y - height / 2) / this.magnification,
    ];
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.look(this.x - dx / this.magnification, this.y - dy / this.magnification);
  }

  /** @param {number} factor */
  zoom(factor, about = [this.x, this.y]) {
    const [x, y] = about;
    const scale = Math.max(LEAST, Math.min(this.scale * factor, MOST));
    const kept = this.scale / scale;
    this.look(x + (this.x - x) * kept, y + (this.y - y) * kept, scale);
  }

  /** @param {HTMLElement} item */
  reveal(item, least = READABLE) {
    const inner = item.getBoundingClientRect();
    const outer = this.canvas.getBoundingClientRect();
    const across = inner.left >= outer.left && inner.right <= outer.right;
    if (across && inner.top >= outer.top && inner.bottom <= outer.bottom && this.scale >= least)
      return;
    const [x, y] = centreOf(item);
    this.look(x, y, this.scale < least ? 1 : this.scale);
  }
}

/** @param {HTMLElement} item */
export function centreOf(item) {
  return [item.offsetLeft + item.offsetWidth / 2, item.offsetTop + item.offsetHeight / 2];
}

/** @param {ParentNode} scope */
function fitNewScenes(scope, always = false) {
  for (const canvas of scope.querySelectorAll(".pgm-canvas")) {
    const camera = cameraOf(/** @type {HTMLElement} */ (canvas));
    const scene = `scene ${camera.canvas.dataset.scene}`;
    if (always || camera.scene !== scene) camera.fit();
    camera.scene = scene;
  }
}

export function listenToCameras() {
  document.addEventListener("pgm:page", () => {
    fitNewScenes(document);
    // What the reader left will take the place of what the page was built with.
    for (const figure of allFigures().filter(({ restored }) => restored)) {
      figure.answered().then(() => fitNewScenes(figure.view, true));
    }
  });
  onEffect("shown", (figure) => fitNewScenes(figure.view));
  onEffect("reveal", (figure, key) => {
    const item = figure.view.querySelector(`.pgm-item[data-key="${key}"]`);
    const canvas = item?.closest(".pgm-canvas");
    if (item instanceof HTMLElement && canvas instanceof HTMLElement) cameraOf(canvas).reveal(item);
  });
  document.addEventListener("focusin", (event) => {
    const item = closest(event, ".pgm-item:has(:focus-visible)");
    const canvas = closest(event, ".pgm-canvas");
    if (item && canvas) cameraOf(canvas).reveal(item, 0);
  });
  document.addEventListener("click", (event) => {
    const move = closest(event, "[data-camera]")?.dataset.camera;
    const canvas = closest(event, ".pgm-canvas");
    if (!move || !canvas) return;
    if (move === "fit") cameraOf(canvas).fit();
    else cameraOf(canvas).zoom(move === "in" ? 1.4 : 1 / 1.4);
  });
}
