// Reading the site's compressed assets, in the page and in the worker.

import { tr } from "./words.js";

const STALL_SECONDS = 20;

/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Bytes */

/**
 * Download a file, giving up if it stops arriving.
 * @param {URL} url
 * @param {RequestPriority} priority
 * @param {(bytes: number, left: number) => void} [onProgress] `left` is NaN if it is not known.
 * @returns {Promise<Bytes>}
 */
export async function download(url, priority, onProgress) {
  const stall = new AbortController();
  let timer = 0;
  const giveUp = () => stall.abort(new Error(tr("nothing arrived for #1 seconds", STALL_SECONDS)));
  const stillAlive = () => {
    clearTimeout(timer);
    timer = setTimeout(giveUp, STALL_SECONDS * 1000);
  };
  stillAlive();
  const response = await fetch(url, { priority, signal: stall.signal }).catch((error) => {
    throw stall.signal.aborted ? error : new Error(tr("there is no connection to the site"));
  });
  if (!response.ok || !response.body)
    throw new Error(tr("the server answered #1", response.status));
  let left = Number.parseInt(response.headers.get("Content-Length") ?? "", 10);
  return response.body.pipeThrough(
    new TransformStream({
      transform(chunk, output) {
        stillAlive();
        left -= chunk.length;
        onProgress?.(chunk.length, left);
        output.enqueue(chunk);
      },
      flush: () => clearTimeout(timer),
    }),
  );
}

/**
 * @param {string} text
 * @returns {Bytes}
 */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  // Not a Blob: WebKit cannot read one in a worker that has no origin.
  return /** @type {Bytes} */ (new Response(bytes).body);
}

/** @param {Bytes} bytes */
export function inflate(bytes) {
  return new Response(bytes.pipeThrough(new DecompressionStream("gzip")));
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Says what is missing as a reader would name it.
 * @param {string} name An asset.
 * @param {string} why
 */
function failureOf(name, why) {
  const [stem] = name.split(".");
  if (stem === "package-numpy") return tr("#1 could not be loaded (#2)", "NumPy", why);
  if (stem.startsWith("package-"))
    return tr("the package #1 could not be loaded (#2)", stem.replace("package-", ""), why);
  return /^(wasm|pyodide|stdlib)/.test(stem)
    ? tr("part of Python could not be loaded (#1)", why)
    : tr("this page’s code could not be loaded (#1)", why);
}

/**
 * @param {string} name An asset.
 * @param {unknown} cause
 */
export function notLoaded(name, cause) {
  // Browsers give this type, in words of their own, for any download that breaks.
  const why = cause instanceof TypeError ? tr("it did not arrive whole") : describe(cause);
  return new Error(failureOf(name, why), { cause });
}
