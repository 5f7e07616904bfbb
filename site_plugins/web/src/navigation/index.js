// Links, search results, Back, Forward and loading all end in `arrive`, which puts the reader where
// they left this entry of the history, or else where its address points.

import { linkedFigure } from "../figure/links.js";
import { importWidgetsOf } from "../python/answerers.js";
import { canFetch, root } from "../site.js";
import { article, showPage, themeIsRunning, themeNavigates } from "../theme/page.js";
import { arriveAt, hold } from "./arrival.js";
import { enter, isReturn, notePlace, returnTo, trackPlace } from "./places.js";
import { fetchPage, pinLinks, takePage } from "./swap.js";

let shownPage = pageOf(location);
/** Counts the reader's moves, so that a slow page cannot overtake a later one. */
let moves = 0;
/** @type {import("./places.js").Place | undefined} Where the reader left the entry on screen. */
let left;

/** @param {URL | Location} address */
function pageOf({ pathname, search }) {
  return pathname + search;
}

/** The element that the address names. */
function target() {
  const id = decoded(location.hash.slice(1));
  return (
    linkedFigure()?.element ?? document.getElementById(id) ?? document.getElementsByName(id)[0]
  );
}

/** @param {string} fragment */
function decoded(fragment) {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** Returns whether there was anywhere to go. */
function arrive() {
  if (left && returnTo(left)) return true;
  const element = target();
  if (element) arriveAt(element);
  return Boolean(element);
}

function arriveAtTop() {
  hold(document.documentElement, 0);
}

/** Keyboards and screen readers carry on from the place, as they do after an ordinary load. */
function moveFocus() {
  const element = target() ?? article()?.querySelector("h1");
  if (!(element instanceof HTMLElement)) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * @param {URL} url
 * @param {boolean} isNew False when going back or forward.
 */
async function swapTo(url, isNew) {
  const move = ++moves;
  const next = await takePage(url);
  if (move !== moves) return;
  if (!next) return isNew ? location.assign(url) : location.reload();
  importWidgetsOf(next);
  notePlace();
  if (isNew) history[url.href === location.href ? "replaceState" : "pushState"](null, "", url);
  shownPage = pageOf(url);
  left = enter();
  showPage(next);
  if (!arrive()) arriveAtTop();
  moveFocus();
}

/**
 * Where a link that the event is about would take this window.
 * @param {MouseEvent} event
 */
function destination(event) {
  // Zensical's search results are in a shadow tree.
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey || event.button;
  if (!link?.host && link?.protocol !== "file:") return undefined;
  if (link.target || link.hasAttribute("download") || modified) return undefined;
  return new URL(link.href);
}

/** @param {URL} url */
function isInThisPage(url) {
  return url.href.startsWith(`${location.href.split("#")[0]}#`);
}

/** @param {URL} url */
function maySwapTo(url) {
  const isPage = url.href.startsWith(root.href) && /(\/|\.html)$/.test(url.pathname);
  return canFetch && themeIsRunning() && isPage && !isInThisPage(url);
}

/** @param {MouseEvent} event */
function followClick(event) {
  const url = destination(event);
  if (!url || event.defaultPrevented) return;
  notePlace();
  if (maySwapTo(url)) {
    event.preventDefault();
    swapTo(url, true);
  } else if (url.href === location.href && url.hash) {
    // The browser would not say that anything had happened.
    event.preventDefault();
    moves++;
    left = undefined;
    dispatchEvent(new HashChangeEvent("hashchange"));
  }
}

function followHistory() {
  if (pageOf(location) !== shownPage && canFetch) return void swapTo(new URL(location.href), false);
  moves++;
  if (isReturn()) notePlace();
  left = enter();
  if (left) arrive();
}

/** By now the browser has made its own jump to a new fragment. */
function followFragment() {
  if (pageOf(location) !== shownPage || left) return;
  if (arrive()) moveFocus();
  else if (["", "#top"].includes(location.hash)) arriveAtTop();
}

/** In a one-file page, or under the theme's own navigation, all but demos are found for us. */
function findOnlyDemos() {
  const arriveAtDemo = () => {
    const figure = linkedFigure();
    if (figure && !figure.isEmbedded) arriveAt(figure.element);
  };
  // The theme scrolls just after it has shown a page.
  document.addEventListener("pgm:page", () => setTimeout(arriveAtDemo));
  addEventListener("hashchange", arriveAtDemo);
  arriveAtDemo();
}

/** Call once the first page's figures are mounted. */
export function listenToNavigation() {
  if (!article() || themeNavigates()) return findOnlyDemos();
  if (canFetch) pinLinks();
  document.addEventListener("click", followClick);
  document.addEventListener("pointerdown", (event) => {
    const url = destination(event);
    if (url && maySwapTo(url)) fetchPage(url);
  });
  addEventListener("popstate", followHistory);
  addEventListener("hashchange", followFragment);
  const resume = () => {
    left = enter();
    arrive();
  };
  addEventListener("pageshow", ({ persisted }) => persisted && resume());
  trackPlace();
  resume();
}
