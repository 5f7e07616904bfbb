// Shows a view turning into the next. The page is morphed at once, and its named parts are then
// played from where they were, so a glide that ends or is cut short leaves what Python drew.

import { changesBetween, PAINT } from "./changes.js";
import { raiseGhosts } from "./ghosts.js";
import { boxesOf, measure, placeOf, placesIn, Snapshot } from "./snapshot.js";

/** @typedef {import("./changes.js").Tween} Tween */

/** What every animation here is called, so that it can be told from the page's others. */
export const MOTION = "pgm-motion";
const TIMING = { id: MOTION, duration: 250, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const COLOURS = /** @type {const} */ ([
  "color",
  "fill",
  "stroke",
  "strokeWidth",
  "opacity",
  "fillOpacity",
  "backgroundColor",
  "borderColor",
]);
// More changes than this could not be played smoothly.
const MOST_CHANGES = 2000;

/** @type {WeakMap<Element, Glide>} The glide that each view is in. */
const glides = new WeakMap();

/** @param {Element} element */
function coloursOf(element) {
  const style = getComputedStyle(element);
  return Object.fromEntries(COLOURS.map((name) => [name, style[name]]));
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
function write(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (value !== element.getAttribute(name)) element.setAttribute(name, value);
}

class Glide {
  /** @type {Animation[]} */
  #animations = [];
  /** @type {Element[]} Copies of the parts that have gone, while they fade. */
  #ghosts = [];
  /** @type {Set<Element>} The elements whose colours are on their way. */
  #blending = new Set();
  #isOver = false;

  /**
   * Note how a view looks now, which may be partway through another glide.
   * @param {HTMLElement} view
   */
  constructor(view) {
    const last = glides.get(view);
    const blending = last ? [...last.#blending] : [];
    const reached = new Map(blending.map((element) => [element, coloursOf(element)]));
    const places = placesIn(view);
    last?.stop();
    this.view = view;
    this.before = new Snapshot(view, places, reached);
  }

  /** Play the view, which has now been morphed, from how it looked. */
  play() {
    const { copy, colours } = this.before;
    const changes = changesBetween(copy, this.view, new Set(colours.keys()));
    const { parts, repainted, tweens, came, went } = changes;
    if (repainted.length + tweens.length + came.length + went.length > MOST_CHANGES) return;
    this.#blend(repainted);
    const showAt = tweening(tweens);
    showAt(0);
    this.#slide(parts);
    for (const box of came.flatMap(boxesOf)) {
      this.#blending.add(box);
      this.#animate(box, [{ opacity: 0, offset: 0 }]);
    }
    this.#fadeOut(went);
    if (!tweens.length && !this.#animations.length) return;

    // An empty animation serves as the clock, so that all of a glide pauses and ends together.
    const clock = this.#animate(this.view, []);
    const frame = () => {
      if (this.#isOver) return;
      showAt(clock.effect?.getComputedTiming().progress ?? 1);
      requestAnimationFrame(frame);
    };
    const finish = () => {
      showAt(1);
      this.stop();
    };
    glides.set(this.view, this);
    requestAnimationFrame(frame);
    clock.finished.then(
      () => this.#isOver || finish(),
      () => this.#isOver || finish(),
    );
  }

  /** Leave the attributes where they have got to, for a morph to put right. */
  stop() {
    this.#isOver = true;
    for (const animation of this.#animations) animation.cancel();
    for (const ghost of this.#ghosts) ghost.remove();
    glides.delete(this.view);
  }

  /**
   * @param {Element} element
   * @param {Keyframe[]} keyframes
   * @param {KeyframeAnimationOptions} [options]
   */
  #animate(element, keyframes, options) {
    const animation = element.animate(keyframes, { ...TIMING, ...options });
    this.#animations.push(animation);
    return animation;
  }

  /**
   * Only the browser knows what colour a class gives, so the old paint is put back to ask it.
   * @param {[Element, Element][]} pairs
   */
  #blend(pairs) {
    const paints = pairs.map(([, now]) => PAINT.map((name) => now.getAttribute(name)));
    for (const [old, now] of pairs) for (const it of PAINT) write(now, it, old.getAttribute(it));
    const starts = pairs.map(([old, now]) => this.before.colours.get(old) ?? coloursOf(now));
    for (const [index, [, now]] of pairs.entries())
      for (const [at, name] of PAINT.entries()) write(now, name, paints[index][at]);
    const ends = pairs.map(([, now]) => coloursOf(now));
    for (const [index, [, now]] of pairs.entries()) {
      const [start, end] = [starts[index], ends[index]];
      const names = Object.keys(end).filter((name) => start[name] !== end[name]);
      if (!names.length) continue;
      this.#blending.add(now);
      const keyframes = [start, end].map((all) => names.map((name) => [name, all[name]]));
      this.#animate(now, keyframes.map(Object.fromEntries));
    }
  }

  /**
   * Slide the parts that the layout has moved, such as rows put in another order.
   * @param {[Element, Element][]} parts
   */
  #slide(parts) {
    if (!this.before.places.size) return;
    const { viewBox, zoom } = measure(this.view);
    const moves = parts.flatMap(([old, now]) => {
      if (!(now instanceof HTMLElement)) return [];
      return boxesOf(now).flatMap((element, index) => {
        const was = this.before.places.get(element === now ? old : old.children[index]);
        if (!was) return [];
        const is = placeOf(element);
        // A part that has only been carried along by its parent has not moved.
        const [from, to] =
          was.parent === is.parent ? [was.within, is.within] : [this.before.viewBox, viewBox];
        const dx = (was.box.x - from.x - (is.box.x - to.x)) / zoom;
        const dy = (was.box.y - from.y - (is.box.y - to.y)) / zoom;
        return Math.hypot(dx, dy) > 1 ? [{ element, dx, dy }] : [];
      });
    });
    for (const { element, dx, dy } of moves) {
      const keyframes = [{ translate: `${dx}px ${dy}px` }, { translate: "0px 0px" }];
      this.#animate(element, keyframes, { composite: "add" });
    }
  }

  /** @param {Element[]} went */
  #fadeOut(went) {
    const { ghosts, boxes } = raiseGhosts(went, this.view, this.before);
    this.#ghosts = ghosts;
    for (const box of boxes) this.#animate(box, [{ opacity: 0 }], { fill: "forwards" });
    // A sentence may have moved up to where a part was, and must still be easy to read.
    for (const sentence of ghosts.length ? this.view.querySelectorAll(".pgm-sentence") : [])
      this.#animate(sentence, [{ zIndex: 2 }, { zIndex: 2 }]);
  }
}

/**
 * A function that shows the attributes a share of the way along. At 1 they are exactly as drawn.
 * @param {Tween[]} tweens
 */
function tweening(tweens) {
  const ends = tweens.map(({ element, name }) => element.getAttribute(name));
  const written = [...ends];
  return (/** @type {number} */ share) => {
    for (const [index, { element, name, at }] of tweens.entries()) {
      // The reader may have taken hold of it meanwhile.
      if (element.getAttribute(name) !== written[index]) continue;
      written[index] = share < 1 ? at(share) : ends[index];
      write(element, name, written[index]);
    }
  };
}

/**
 * Run `morph`, and play the view's parts from how they were to how it leaves them.
 * @param {HTMLElement} view
 * @param {() => void} morph
 */
export function glide(view, morph) {
  const next = new Glide(view);
  morph();
  next.play();
}

/**
 * Stop a view's glide, which must be followed by a morph.
 * @param {HTMLElement} view
 */
export function stopGlide(view) {
  glides.get(view)?.stop();
}
