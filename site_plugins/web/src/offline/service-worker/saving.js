// Downloads whatever the cache lacks of this build, and then clears away older builds.

/**
 * @typedef {object} SaveRequest What a page asks for.
 * @property {string} build The page's own.
 * @property {boolean} download False while the browser is set to save data.
 * @property {boolean} everything Whether to save the large, optional files too.
 */
/** @typedef {import("../report.js").Report} Report */

import {
  completeBuild,
  discard,
  isHashed,
  keep,
  keyOf,
  markComplete,
  scope,
  storedKeys,
  urlOf,
  worker,
} from "./store.js";

const AT_ONCE = 4;

/** @param {string[]} paths */
const sizeOf = (paths) => paths.reduce((sum, path) => sum + BUILD.files[path][1], 0);

/** @param {string} path */
async function download(path) {
  // The page has just fetched the runtime, so the browser's own cache should have it.
  /** @type {RequestCache[]} */
  const attempts = isHashed(path) ? ["force-cache", "reload"] : ["no-cache"];
  for (const cache of attempts) {
    if (await keep(path, await fetch(urlOf(path), { cache, priority: "low" }))) return;
  }
  throw new Error(`${path} is not the file that this build made`);
}

/**
 * @param {string[]} paths
 * @param {(bytes: number) => void} onProgress
 */
async function downloadAll(paths, onProgress) {
  const waiting = [...paths];
  let done = 0;
  const lanes = Array.from({ length: AT_ONCE }, async () => {
    for (let path = waiting.pop(); path; path = waiting.pop()) {
      await download(path);
      done += sizeOf([path]);
      onProgress(done);
    }
  });
  for (const lane of await Promise.allSettled(lanes)) {
    if (lane.status === "rejected") throw lane.reason;
  }
}

/**
 * @param {SaveRequest} request
 * @param {Set<string>} stored
 */
async function discardOldBuilds(request, stored) {
  const current = new Set(Object.keys(BUILD.files).map((path) => keyOf(path)));
  // A page of an older build may still ask for that build's bundles.
  const pages = await worker.clients.matchAll();
  const noOldPage = request.build === BUILD.id && pages.length === 1;
  const isSpent = (/** @type {string} */ key) => noOldPage || !isHashed(key.slice(scope.length));
  await discard([...stored].filter((key) => !current.has(key) && isSpent(key)));
}

/**
 * @param {SaveRequest} request
 * @param {(report: Report) => void} tell
 */
export async function save(request, tell) {
  /** @type {Report} */
  const report = {
    status: "saving",
    build: BUILD.id,
    done: 0,
    total: 0,
    extras: [],
    extraBytes: 0,
  };
  try {
    const [stored, before] = await Promise.all([storedKeys(), completeBuild()]);
    const earlier = Object.entries(before?.optional ?? {});
    const had = earlier.filter(([path]) => stored.has(keyOf(path, before))).map(([, name]) => name);
    const isWanted = (/** @type {string} */ path) =>
      !BUILD.optional[path] || request.everything || had.includes(BUILD.optional[path]);
    const absent = Object.keys(BUILD.files).filter((path) => !stored.has(keyOf(path)));
    const wanted = absent.filter(isWanted);
    const extras = absent.filter((path) => !isWanted(path));
    report.total = sizeOf(wanted);
    report.extras = extras.map((path) => BUILD.optional[path]);
    report.extraBytes = sizeOf(extras);
    if (wanted.length && !request.download) return tell({ ...report, status: "paused" });
    await downloadAll(wanted, (done) => tell({ ...report, done }));
    if (before?.version !== BUILD.version) await markComplete();
    await discardOldBuilds(request, stored);
    tell({ ...report, status: "saved" });
  } catch (error) {
    const isFull = error instanceof Error && error.name === "QuotaExceededError";
    tell({ ...report, status: isFull ? "full" : "failed" });
  }
}
