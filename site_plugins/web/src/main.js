// The one script of every page with figures.

import { listenToCells } from "./cell/index.js";
import { missingScripts } from "./control-scripts.js";
import { listenToDelivery } from "./delivery.js";
import { allFigures } from "./figure/figure.js";
import { catchUp, listenToInputs } from "./figure/inputs.js";
import { followLink, listenToLinks } from "./figure/links.js";
import { listenToLeaving, recallFigures } from "./figure/memory.js";
import { listenToDisclosures } from "./figure/morph.js";
import { fetchAnswersNearby } from "./figure/nearby-answers.js";
import { listenToSteppers } from "./figure/player.js";
import { listenToScrollers } from "./figure/scrollers.js";
import { listenToStatus, showStatus } from "./figure/status.js";
import { listenToStrokes } from "./figure/strokes.js";
import { listenToClickers } from "./lecturing/clicker.js";
import { listenToFullScreen } from "./lecturing/full-screen.js";
import { listenToNavigation } from "./navigation/index.js";
import { listenForMovedFigures } from "./navigation/moved.js";
import { listenToScreenKeyboard } from "./navigation/screen-keyboard.js";
import { listenToPointing } from "./parts/lighting.js";
import { listenToMotion } from "./parts/motion.js";
import { listenToProgress } from "./progress/index.js";
import { python } from "./python/python.js";
import { preload, runtime, script } from "./site.js";
import { disarmLetterKeys } from "./theme/keys.js";
import { container, markScripted, onEachPage } from "./theme/page.js";
import { deferSearchIndex, searchOnInput } from "./theme/search.js";

// An embed waits for a touch, so that ten on one page do not start ten Pythons.
const waitsForTouch = script.dataset.start === "touch";

/** @type {WeakSet<object>} */
const mounted = new WeakSet();

function wakeAll() {
  fetchAnswersNearby();
  for (const figure of allFigures()) figure.wake().then(showStatus);
  showStatus();
}

/** Take charge of the page, once its controls have their scripts. */
function mount() {
  const page = container();
  if (mounted.has(page)) return;
  mounted.add(page);
  const scripts = missingScripts();
  if (scripts) scripts.then(() => page === container() && takeCharge());
  else takeCharge();
}

/** Set the page's figures going, and dispatch `pgm:page`. */
function takeCharge() {
  recallFigures();
  allFigures().forEach(catchUp);
  if (!waitsForTouch) wakeAll();
  document.dispatchEvent(new CustomEvent("pgm:page"));
  followLink();
}

let begun = false;

/** Runs once the figures are in the page, which may be well before the theme's script is. */
function begin() {
  if (begun) return;
  begun = true;
  listenToInputs();
  listenToDisclosures();
  listenToSteppers();
  listenToMotion();
  listenToPointing();
  listenToLinks();
  listenToLeaving();
  listenToStatus();
  listenToScrollers();
  if (waitsForTouch) {
    python.addEventListener("change", () => queueMicrotask(wakeAll), { once: true });
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, wakeAll, { once: true });
  }
  listenToProgress();
  listenToDelivery();
  listenToStrokes();
  listenToCells();
  listenToFullScreen();
  listenToClickers();
  listenToScreenKeyboard();
  listenForMovedFigures();
  disarmLetterKeys();
  searchOnInput();
  mount();
  listenToNavigation();
}

function joinTheme() {
  begin();
  onEachPage(mount);
}

// The theme's instant navigation runs a page's scripts again.
if (!document.documentElement.classList.contains("pgm-js")) {
  document.documentElement.classList.add("pgm-js");
  if (script.src) markScripted(); // A one-file page goes without the theme's script.
  if (script.dataset.start === "now") {
    document.documentElement.dataset.python = "loading";
    // The first demo's answers would otherwise wait for a connection, behind Python.
    preload(script.dataset.answers?.split(" ") ?? [], "fetch");
    python.start(script.dataset.prefetch?.split(" "));
    deferSearchIndex();
    preload(runtime.fonts, "font"); // If they come late, the page is laid out again.
  }
  document.addEventListener("pgm:parsed", begin);
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", joinTheme);
  else joinTheme();
}
