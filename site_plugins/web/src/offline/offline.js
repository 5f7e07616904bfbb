// Asks the service worker to save the course once this page is live, and says how that is going.

import { allFigures } from "../figure/figure.js";
import { canFetch, root, runtime } from "../site.js";
import { footer } from "../theme/page.js";
import { number, percent, tr } from "../words.js";

/** @typedef {import("./report.js").Report} Report */

const WORKER = new URL("sw.js", root);
const REPLY_SECONDS = 3;
// A browser ends a service worker that has been busy for some minutes.
const SILENCE_SECONDS = 60;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {Report | undefined} */
let latest;
let asked = false;
/** Whether the reader has asked for the large files too, so that Try again asks for them again. */
let everything = false;
let watchdog = 0;

/** @param {number} bytes */
const megabytes = (bytes) => tr("#1 MB", number(bytes / 1e6, 1));

/**
 * A sentence, and the label of a button if there is something to ask for.
 * @param {Report} report
 */
function wording({ status, done, total, extras, extraBytes, build }) {
  if (status === "saving")
    return [tr("Saving for use offline, #1", percent(Math.floor((100 * done) / total) / 100))];
  if (status === "paused")
    return [tr("Not saved offline, to spare your data."), tr("Save #1", megabytes(total))];
  if (status === "full")
    return [tr("There is no room to save this course offline."), tr("Try again")];
  if (status === "failed") return [tr("Saving for use offline was interrupted."), tr("Try again")];
  if (build !== runtime.build)
    return [tr("A new version is saved offline. The next page will use it.")];
  if (!extras.length) return [tr("This course is saved, and works offline.")];
  const but = tr("This course works offline, except for #1.", extras.join(", "));
  return [but, tr("Save #1 more", megabytes(extraBytes))];
}

function paint() {
  if (latest && !footer()?.querySelector(".pgm-offline")) {
    footer()?.insertAdjacentHTML("beforeend", '<div class="pgm-offline"></div>');
  }
  const [sentence, label] = latest
    ? wording(latest)
    : [tr("Saving starts once this page is ready.")];
  for (const place of document.querySelectorAll(".pgm-offline")) {
    if (!place.querySelector("button")) {
      place.innerHTML = '<span></span> <button type="button" class="pgm-tool"></button>';
    }
    const [text, button] = place.children;
    text.textContent = sentence;
    Object.assign(button, { textContent: label ?? "", hidden: !label, onclick: saveOnRequest });
  }
}

function saveOnRequest() {
  asked = true;
  everything ||= latest?.status === "saved";
  ask();
  lookForUpdate();
}

function ask() {
  // In Firefox, a request made while the worker is being activated can go unanswered.
  clearTimeout(watchdog);
  watchdog = setTimeout(ask, REPLY_SECONDS * 1000);
  (registration?.waiting ?? registration?.active)?.postMessage({
    build: runtime.build,
    download: asked || !navigator.connection?.saveData,
    everything,
  });
}

function lookForUpdate() {
  // With no answer from the server, the saved version stays.
  if (navigator.onLine) registration?.update().catch(() => {});
}

/** @param {Report} report */
function showReport(report) {
  latest = report;
  document.documentElement.dataset.offline = report.status;
  clearTimeout(watchdog);
  if (report.status === "saving") watchdog = setTimeout(ask, SILENCE_SECONDS * 1000);
  paint();
}

/** Chromium may leave a new worker waiting for minutes. It can save its build meanwhile. */
function watchNewWorker() {
  registration?.installing?.addEventListener("statechange", () => {
    setTimeout(() => registration?.waiting && ask(), 1000);
  });
}

async function registerOnceLive() {
  const { python } = document.documentElement.dataset;
  const isLive =
    allFigures().every(({ spec }) => spec.states) || python === "ready" || python === "failed";
  if (!isLive || document.readyState !== "complete") return;
  if (!document.querySelector("link[rel=manifest]")) {
    const href = new URL("manifest.webmanifest", root);
    document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href }));
  }
  try {
    const found = await navigator.serviceWorker.getRegistration(root);
    // Another course may be in a folder above this one.
    const isOurs = found?.scope === root.href && found.active;
    registration = isOurs ? found : await navigator.serviceWorker.register(WORKER);
    registration.onupdatefound = watchNewWorker;
    watchNewWorker();
    ask();
    if (isOurs) lookForUpdate();
  } catch {
    for (const place of document.querySelectorAll(".pgm-offline")) {
      place.textContent = tr("This browser saves no copy.");
    }
  }
}

export function keepOffline() {
  // A frame may be in an LMS, whose storage is shared or thrown away.
  if (!canFetch || parent !== self || !navigator.serviceWorker) return;
  navigator.serviceWorker.onmessage = ({ data }) => showReport(data);
  navigator.serviceWorker.oncontrollerchange = () => ask();
  document.addEventListener("pgm:page", paint);
  for (const type of ["pgm:page", "pgm:python"]) document.addEventListener(type, registerOnceLive);
  for (const type of ["load", "online"]) addEventListener(type, registerOnceLive);
}
