// Shows one demo at a time over the whole window, and asks the browser for the whole screen. Where
// that is refused, as on an iPhone or in some frames, all else works the same.

import { figureOf } from "../figure/figure.js";
import { fragmentOf } from "../figure/links.js";
import { actions } from "../figure/status.js";
import { hold } from "../navigation/arrival.js";
import { tr } from "../words.js";
import { fit, keepFitting, unfit } from "./fitting.js";

const BUTTON = "[data-action=fullScreen]";

/** @type {{element: HTMLElement, top: number, undo: () => void} | undefined} */
let shown;
let isPressed = false;

export const isFullScreen = () => Boolean(shown);

/**
 * All that is neither around an element nor inside it.
 * @param {Element} element
 * @returns {Element[]}
 */
function surroundings(element) {
  const parent = element.parentElement;
  if (!parent || element === document.body) return [];
  return [...[...parent.children].filter((it) => it !== element), ...surroundings(parent)];
}

/**
 * @param {HTMLElement} element
 * @param {number} top Where it is to be in the window afterwards.
 */
function show(element, top) {
  shown?.undo();
  // This keeps the page, and so an embed's frame, as long as it was.
  const gap = document.createElement("div");
  gap.style.cssText = `height:${element.offsetHeight}px;margin:${getComputedStyle(element).margin}`;
  element.before(gap);
  const covered = surroundings(element).filter((it) => !it.hasAttribute("inert"));
  for (const it of covered) it.setAttribute("inert", "");
  const { classList } = document.documentElement;
  classList.add("pgm-projecting");
  const undo = () => {
    classList.remove("pgm-projecting");
    for (const it of covered) it.removeAttribute("inert");
    for (const it of [gap, element.querySelector(".pgm-own-tab")]) it?.remove();
    unfit(element);
  };
  shown = { element, top, undo };
  fit(element);
  figureOf(element)?.view.focus({ preventScroll: true });
}

/**
 * An embed's frame is no larger than its demo, so filling it gains little.
 * @param {import("../figure/figure.js").Figure} figure
 */
function offerOwnTab(figure) {
  const link = document.createElement("a");
  const address = () => location.href.split("#")[0] + (fragmentOf(figure, figure.current) ?? "");
  Object.assign(link, { className: "pgm-tool pgm-own-tab", target: "_blank", href: address() });
  link.textContent = tr("Open in a new tab");
  link.addEventListener("click", () => Object.assign(link, { href: address() }));
  figure.element.querySelector(BUTTON)?.before(link);
}

/** @param {import("../figure/figure.js").Figure} figure */
async function enter(figure) {
  show(figure.element, figure.element.getBoundingClientRect().top);
  // The page and not the figure, so that another demo can take its place.
  if (document.fullscreenEnabled)
    await document.documentElement.requestFullscreen().catch(() => {});
  const isRefused = shown && !document.fullscreenElement;
  if (isRefused && figure.isEmbedded && parent !== self) offerOwnTab(figure);
}

export async function exitFullScreen() {
  if (!shown) return;
  const { element, top, undo } = shown;
  shown = undefined;
  undo();
  if (element.isConnected) {
    hold(element, top);
    /** @type {HTMLElement} */ (element.querySelector(BUTTON)).focus({ preventScroll: true });
  }
  if (document.fullscreenElement) await document.exitFullscreen();
}

/**
 * Show the page's next or previous demo.
 * @param {number} way 1 or -1.
 */
export function showNeighbour(way) {
  const demos = [...document.querySelectorAll(BUTTON)]
    .filter((button) => button.getClientRects().length && !button.closest("details:not([open])"))
    .map((button) => figureOf(button)?.element);
  const next = shown && demos[demos.indexOf(shown.element) + way];
  if (next) show(next, innerHeight / 8);
}

export function listenToFullScreen() {
  actions.fullScreen = (figure) => (shown ? exitFullScreen() : enter(figure));
  document.addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement || exitFullScreen(),
  );
  document.addEventListener("keydown", ({ key }) => key === "Escape" && exitFullScreen());
  document.addEventListener("pgm:page", () => shown?.element.isConnected || exitFullScreen());
  addEventListener("popstate", exitFullScreen);
  addEventListener("resize", () => shown && fit(shown.element));
  // Nothing may change size under a pointer that is dragging it.
  const refit = () => shown && !isPressed && keepFitting(shown.element);
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    document.addEventListener(type, () => {
      isPressed = type === "pointerdown";
      requestAnimationFrame(refit);
    });
  }
  document.addEventListener("pgm:status", refit);
}
