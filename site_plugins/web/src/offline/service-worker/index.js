// Answers from the cache once this build is all there. Until then it answers from the network,
// or failing that from the last build that was saved whole.

import { save } from "./saving.js";
import { completeBuild, isHashed, keep, keyOf, read, scope, worker } from "./store.js";

const PATIENCE_SECONDS = 5;

/** @type {Map<string, import("./store.js").Build>} The pages that were given an older build. */
const olderPages = new Map();
/** @type {Map<string, Client>} */
const listeners = new Map();

/**
 * A file whose name gives its contents, of this build or of any other.
 * @param {FetchEvent} event
 * @param {string} path
 */
async function serveHashed(event, path) {
  const found = await read(keyOf(path));
  if (found) return found;
  const response = await fetch(event.request);
  if (path in BUILD.files) event.waitUntil(keep(path, response.clone()).catch(() => {}));
  return response;
}

/**
 * A page, or another file that keeps its name from build to build.
 * @param {FetchEvent} event
 * @param {string} path
 */
async function serveUnhashed({ request, clientId, resultingClientId }, path) {
  const older = request.mode === "navigate" ? undefined : olderPages.get(clientId);
  const build = older ?? (await completeBuild());
  const found = build && (await read(keyOf(path, build)));
  if (!found) return fetch(request);
  if (older || build.version === BUILD.version) return found;
  const fresh = await Promise.race([
    fetch(request, { cache: "no-cache" }).catch(() => undefined),
    /** @type {Promise<undefined>} */ (
      new Promise((end) => setTimeout(end, PATIENCE_SECONDS * 1000))
    ),
  ]);
  if (fresh && fresh.status < 500) return fresh;
  if (resultingClientId) olderPages.set(resultingClientId, build);
  return found;
}

/** @param {string} url */
function pathOf(url) {
  const path = decodeURIComponent(url.slice(scope.length).split(/[?#]/)[0]);
  if (path === "" || path.endsWith("/")) return `${path}index.html`;
  // Some hosts drop `.html` from a page's address.
  return `${path}.html` in BUILD.files ? `${path}.html` : path;
}

/** On an author's machine, the port may since have been given to a preview or to another site. */
async function leaveIfReplaced() {
  if (!["localhost", "127.0.0.1"].includes(location.hostname)) return;
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if (answer?.status !== 404) return;
  await worker.registration.unregister();
  for (const page of await worker.clients.matchAll({ type: "window" })) page.navigate(page.url);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { method, url, headers } = event.request;
  if (method !== "GET" || !url.startsWith(scope) || headers.has("Range")) return;
  const path = pathOf(url);
  if (isHashed(path)) event.respondWith(serveHashed(event, path));
  else if (path in BUILD.files || path.endsWith(".html"))
    event.respondWith(serveUnhashed(event, path));
});

worker.addEventListener("message", (event) => {
  const page = /** @type {Client} */ (event.source);
  listeners.set(page.id, page);
  if (worker.registration.waiting) worker.skipWaiting();
  // One at a time, even between the workers of two builds.
  const saving = navigator.locks.request(scope, () =>
    save(event.data, (report) => {
      for (const listener of listeners.values()) listener.postMessage(report);
    }),
  );
  event.waitUntil(Promise.all([saving, leaveIfReplaced()]));
});
