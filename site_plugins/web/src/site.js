// Where this page's assets are, and the two ways of getting them.

import { download, fromBase64, inflate } from "./bytes.js";
import { tr } from "./words.js";

/**
 * @typedef {object} Runtime
 * @property {string} build Differs between deployments whose pages differ.
 * @property {string} worker
 * @property {string} editor The script of the code editor.
 * @property {string} script Pyodide's JavaScript.
 * @property {string} packedScript The same, compressed.
 * @property {string} wasm
 * @property {string[]} bundles What Python needs in order to start.
 * @property {string[]} fonts Those that nearly every page uses.
 * @property {number} bytes The size of the wasm and the bundles.
 */

export const script = /** @type {HTMLScriptElement} */ (document.currentScript);
export const assetFolder = new URL(".", script.src || location.href);
export const root = new URL("..", assetFolder);
/** @type {Runtime} */
export const runtime = JSON.parse(script.dataset.runtime ?? "{}");

/** On disk, in a sandbox and in a one-file page, only classic scripts can bring in bytes. */
export const canFetch =
  Boolean(script.src) &&
  !("scriptsOnly" in script.dataset) &&
  location.protocol !== "file:" &&
  assetFolder.origin === self.origin;

/** @type {Map<string, string>} */
const delivered = new Map();
/** @type {Map<string, Promise<string>>} Two figures may ask for one asset at once. */
const arriving = new Map();
if (!("pgmAsset" in self)) Object.assign(self, { pgmAsset: delivered.set.bind(delivered) });

/**
 * One of the assets that a one-file page holds, compressed and as base64.
 * @param {string} name
 */
function heldInPage(name) {
  const text = document.querySelector(`script[data-asset="${name}"]`)?.textContent;
  if (!text) throw new Error(tr("it is not part of this one-file page"));
  return text;
}

/**
 * @param {string} name A file in the asset folder.
 * @returns {Promise<unknown>}
 */
export async function loadScript(name) {
  const element = document.createElement("script");
  element.src = script.src
    ? new URL(name, assetFolder).href
    : `data:text/javascript;charset=utf-8,${encodeURIComponent(await (await readAsset(name)).text())}`;
  return new Promise((resolve, reject) => {
    element.onload = resolve;
    element.onerror = () => reject(new Error(tr("it is missing or blocked")));
    document.head.append(element);
  }).finally(() => element.remove());
}

/**
 * An asset as base64, from this page itself or from the asset's script.
 * @param {string} name
 */
export async function assetText(name) {
  if (!script.src) return heldInPage(name);
  const text = arriving.get(name) ?? fromScript(name).finally(() => arriving.delete(name));
  arriving.set(name, text);
  return text;
}

/** @param {string} name */
async function fromScript(name) {
  await loadScript(`${name}.js`);
  const text = delivered.get(name);
  delivered.delete(name);
  if (text === undefined) throw new Error(tr("it is damaged"));
  return text;
}

/**
 * Start to download some assets before the page asks for them. A tag for this would fail on disk.
 * @param {string[]} names
 * @param {"font" | "fetch"} as
 */
export function preload(names, as) {
  for (const name of canFetch ? names : []) {
    const link = { rel: "preload", as, crossOrigin: "", href: new URL(name, assetFolder).href };
    document.head.append(Object.assign(document.createElement("link"), link));
  }
}

/** @param {string} name */
export async function readAsset(name) {
  const url = new URL(name, assetFolder);
  return inflate(canFetch ? await download(url, "high") : fromBase64(await assetText(name)));
}
