// How a view looked just before it was morphed: a copy of it, and where its parts stood.

import { partsOf } from "./changes.js";

/** @typedef {Record<string, string>} Colours */
/** @typedef {{box: DOMRect, parent: Element, within: DOMRect}} Place */

/**
 * The boxes that an element makes, which are its children's if it makes none itself.
 * @param {Element} element
 */
export function boxesOf(element) {
  const makesNone =
    element instanceof HTMLElement && getComputedStyle(element).display === "contents";
  return makesNone ? [...element.children] : [element];
}

/**
 * @param {Element} element
 * @returns {Place}
 */
export function placeOf(element) {
  let parent = /** @type {Element} */ (element.parentElement);
  if (getComputedStyle(parent).display === "contents") parent = parent.parentElement ?? parent;
  return { box: element.getBoundingClientRect(), parent, within: parent.getBoundingClientRect() };
}

/**
 * The places of the parts that the page's layout positions, and not their own attributes.
 * @param {Element} view
 */
export function placesIn(view) {
  const isHtml = (/** @type {Element} */ element) => element instanceof HTMLElement;
  const boxes = [...partsOf(view).values()].filter(isHtml).flatMap(boxesOf).filter(isHtml);
  const inFlow = boxes.filter((box) => getComputedStyle(box).position !== "absolute");
  return new Map(inFlow.map((box) => [box, placeOf(box)]));
}

/** Its maps are keyed by the elements of `copy`, because a morph reuses the view's own. */
export class Snapshot {
  /** @type {Map<Element, Element>} The element that each was copied from. */
  originals = new Map();
  /** @type {Map<Element, Place>} */
  places = new Map();
  /** @type {Map<Element, Colours>} The colours that an interrupted glide had reached. */
  colours = new Map();

  /**
   * @param {HTMLElement} view
   * @param {Map<Element, Place>} places
   * @param {Map<Element, Colours>} colours
   */
  constructor(view, places, colours) {
    /** Only the parts that have a place are measured from it. */
    this.viewBox = places.size ? view.getBoundingClientRect() : new DOMRect();
    this.copy = /** @type {HTMLElement} */ (view.cloneNode(true));
    const originals = view.querySelectorAll("*");
    this.copy.querySelectorAll("*").forEach((copy, index) => {
      const original = originals[index];
      const [place, reached] = [places.get(original), colours.get(original)];
      this.originals.set(copy, original);
      if (place) this.places.set(copy, place);
      if (reached) this.colours.set(copy, reached);
    });
  }
}

/**
 * Where a view is, and how much it is magnified, as in full screen.
 * @param {HTMLElement} view
 */
export function measure(view) {
  const viewBox = view.getBoundingClientRect();
  return { viewBox, zoom: viewBox.width / view.offsetWidth };
}
