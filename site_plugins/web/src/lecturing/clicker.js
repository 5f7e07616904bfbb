// A clicker is a keyboard, and its keys go to whatever was touched last: a slider, or the frame of
// an embed. This sends them where the presenter meant them to go.

import { closest } from "../figure/gestures.js";
import { exitFullScreen, isFullScreen, showNeighbour } from "./full-screen.js";

/** @type {Record<string, number>} */
const PAGES = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number>} */
const TURNS = { ...PAGES, ArrowRight: 1, ArrowLeft: -1 };
const KEYS = [...Object.keys(TURNS), "ArrowUp", "ArrowDown", " ", "b", "B", "."];

// Whoever presses one of these means to use keys there.
const EDITORS = ":read-write, select, .pgm-canvas";
const PRESSED_BY_SPACE = "button, summary, [type=checkbox], [role=button]";
// A browser changes these on its own.
const STEPPED = "[type=range], [type=radio]";

/** Whether the focus was last put somewhere by a pointer, and not by Tab. */
let byPointer = false;

/** @param {KeyboardEvent} event */
function isForControl(event) {
  if (event.key in PAGES) return closest(event, byPointer ? "textarea" : "textarea, [type=range]");
  if (closest(event, EDITORS)) return true;
  if (event.key === " " && closest(event, PRESSED_BY_SPACE)) return true;
  const isLetter = /^\S$/.test(event.key);
  return !byPointer && !isLetter && closest(event, "input, [tabindex='0']");
}

/**
 * reveal.js takes the key as a message. Any other deck gets the focus, and so the keys that follow.
 * @param {KeyboardEvent} event
 */
async function passToDeck({ keyCode }) {
  await exitFullScreen();
  parent.postMessage(JSON.stringify({ method: "triggerKey", args: [keyCode] }), "*");
  if (byPointer) parent.focus();
}

/** @param {KeyboardEvent} event */
function redirect(event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (key === "Tab") byPointer = false;
  if (!KEYS.includes(key) || ctrlKey || metaKey || altKey || shiftKey) return;
  if (isForControl(event)) return;
  const isOnSlide = document.querySelector(".pgm-framed .pgm-demo");
  const isStepped = closest(event, STEPPED) && closest(event, ".pgm-demo");
  if (isOnSlide) passToDeck(event);
  else if (isFullScreen()) key in TURNS && showNeighbour(TURNS[key]);
  else if (isStepped && key in PAGES) scrollBy(0, PAGES[key] * 0.85 * innerHeight);
  else return;
  event.stopPropagation();
  if (isStepped) event.preventDefault();
}

export function listenToClickers() {
  const touched = () => {
    byPointer = true;
  };
  addEventListener("pointerdown", touched, true);
  // Tab may bring the focus in from another frame, whose keys are not heard here.
  addEventListener("keyup", ({ key }) => {
    if (key === "Tab") byPointer = false;
  });
  addEventListener("keydown", redirect, true);
}
