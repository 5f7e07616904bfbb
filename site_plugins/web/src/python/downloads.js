// How the worker gets its files: by fetching them, or from the page where it cannot.

import { download, fromBase64, inflate, notLoaded } from "../bytes.js";

/** @typedef {{name: string, data: Uint8Array<ArrayBuffer>, files: [string, number][], notes: any}} Bundle */

// What is left of a download when the next one may start: about a round trip's worth.
const OVERLAP_BYTES = 100_000;

/** @type {string | null} The asset folder, or null if the page has to hand assets over. */
let folder = null;
/** @type {Map<string, {resolve: (text: string) => void, reject: (error: Error) => void}>} */
const handovers = new Map();
/** @type {Map<string, Promise<Bundle>>} */
const bundles = new Map();
/** @type {Map<string, () => void>} */
const whenNearlyDone = new Map();

/** @param {string | null} address */
export function fetchFrom(address) {
  folder = address;
}

/** @param {{asset: string, text: string, error?: string}} handover */
export function receive({ asset, text, error }) {
  if (error) handovers.get(asset)?.reject(new Error(error));
  else handovers.get(asset)?.resolve(text);
  handovers.delete(asset);
}

/**
 * Resolves when another download may start without slowing this one much.
 * @param {string} name
 * @param {Promise<unknown>} done
 * @returns {Promise<unknown>}
 */
export function nearlyDone(name, done) {
  if (!folder) return Promise.resolve();
  return Promise.race([done, new Promise((resolve) => whenNearlyDone.set(name, () => resolve(0)))]);
}

/** @param {string} name */
async function bytesOf(name) {
  if (folder) {
    // At low priority, so that the page and its stored answers come first.
    return download(new URL(name, folder), "low", (bytes, left) => {
      postMessage({ name, bytes });
      if (left < OVERLAP_BYTES) whenNearlyDone.get(name)?.();
    });
  }
  postMessage({ need: name });
  /** @type {string} */
  const base64 = await new Promise((resolve, reject) => handovers.set(name, { resolve, reject }));
  postMessage({ name, bytes: base64.length * 0.75 });
  return fromBase64(base64);
}

/** @param {string} name */
async function read(name) {
  try {
    return await inflate(await bytesOf(name)).arrayBuffer();
  } catch (error) {
    throw notLoaded(name, error);
  }
}

/**
 * @param {string} name An archive that `assets.py` wrote.
 * @returns {Promise<Bundle>}
 */
export async function readBundle(name) {
  const whole = await read(name);
  const length = new DataView(whole).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(whole, 4, length)));
  return { name, data: new Uint8Array(whole, 4 + length), ...index };
}

/** @param {string} name Such an archive, which is downloaded only once. */
export function fetchBundle(name) {
  const bundle = bundles.get(name) ?? readBundle(name);
  bundles.set(name, bundle);
  bundle.catch(() => bundles.delete(name));
  return bundle;
}

/**
 * @param {string} source A JavaScript module that came packed, at a quarter of its size.
 * @param {string} file Its unpacked copy, as a strict Content Security Policy allows no other.
 */
export async function importScript(source, file) {
  if (!folder) {
    // A worker with no origin cannot import a blob, which is otherwise the quicker.
    return import(`data:text/javascript,${encodeURIComponent(source)}`);
  }
  const address = new URL(file, folder).href;
  return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))
    .catch(() => import(address))
    .catch((error) => {
      throw notLoaded(file, error);
    });
}

/** @param {import("../site.js").Runtime} runtime */
export async function importPyodide({ script, packedScript }) {
  return importScript(new TextDecoder().decode(await read(packedScript)), script);
}
