// A Python for the page: starts its worker, asks it things, and stops it when it runs away.

import { describe } from "../bytes.js";
import { assetFolder, assetText, canFetch, runtime } from "../site.js";
import { language, tr } from "../words.js";

// A script gives no sign of life until the whole of it has come, so it gets longer.
const STALL_SECONDS = canFetch ? 30 : 120;
// Work for a page that the reader has left gets this long to end by itself.
const GRACE_SECONDS = 2;

/** Whether any of the page's workers has had the interpreter's files. */
let isDownloaded = false;

/**
 * On iOS 18, wasm-gc crashes the tab (WebKit bug 293113), and Pyodide has stopped avoiding it. Only
 * a page can tell: an iPad calls itself a Mac, and a worker cannot see its touch screen. Every
 * version is spared, because browsers there do not reliably give theirs.
 */
function isIos() {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
}

/**
 * @typedef {object} Reply
 * @property {string} html
 * @property {Record<string, string>} state
 * @property {string} [notice]
 * @property {Record<string, unknown>} [effects]
 * @property {string} [error]
 * @property {boolean} [stopped]
 */
/** @typedef {{id: number, request: string, needs: string[]}} Message */

/** Dispatches `change` whenever `status` or `progress` does, and `said` for text that Python posts. */
export class Python extends EventTarget {
  /** @type {"idle" | "loading" | "ready" | "failed"} */
  status = "idle";
  progress = 0;
  cause = "";
  #isHeld = false;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {message: Message, resolve: (reply: Reply) => void, asker?: Node}>} */
  #pending = new Map();
  #lastId = 0;
  #running = 0;
  #watchdog = 0;
  #restoring = false;
  #afresh = false;

  /** @param {string[]} prefetch Bundles to download meanwhile. */
  start(prefetch = []) {
    if (this.status === "idle" && !this.#isHeld) this.restart(prefetch);
  }

  /** Until `release`, requests wait and do not start it. */
  hold() {
    this.#isHeld = true;
  }

  release() {
    this.#isHeld = false;
    if (this.#pending.size) this.start(this.#messages.flatMap(({ needs }) => needs));
  }

  get #messages() {
    return [...this.#pending.values()].map(({ message }) => message);
  }

  /** @param {string[]} prefetch */
  restart(prefetch = []) {
    this.#worker?.terminate();
    this.#running = 0;
    this.#restoring = false;
    this.progress = 0;
    this.#become("loading");
    try {
      // A page with no origin can start only a `data:` worker, which a strict policy forbids.
      const url = canFetch
        ? new URL(runtime.worker, assetFolder)
        : `data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`;
      /** @type {import("./worker.js").Settings} */
      const settings = {
        runtime: { ...runtime, usesWasmGc: !isIos() },
        language: language(),
        folder: canFetch ? assetFolder.href : null,
        prefetch,
        afresh: this.#afresh,
        isDownloaded,
      };
      // Sent as a message, the settings would wait until this thread had laid the page out.
      const worker = new Worker(url, { type: "module", name: JSON.stringify(settings) });
      this.#worker = worker;
      worker.onmessage = ({ data }) => this.#receive(worker, data);
      worker.onerror = (event) => this.#fail(event.message || tr("part of it could not be loaded"));
      for (const message of this.#messages) worker.postMessage(message);
    } catch (error) {
      this.#fail(describe(error));
    }
  }

  /**
   * A request outlives a failed start: it is sent again on Retry.
   * @param {object} request
   * @param {string[]} needs The bundles to install first.
   * @param {Node} [asker] The element that offers Stop for this request.
   * @returns {Promise<Reply>}
   */
  ask(request, needs, asker) {
    this.start(needs);
    const message = { id: ++this.#lastId, request: JSON.stringify(request), needs };
    this.#worker?.postMessage(message);
    return new Promise((resolve) => this.#pending.set(message.id, { message, resolve, asker }));
  }

  /** End the computation that is running. Without shared memory, that means ending the worker. */
  stop(error = tr("Stopped.")) {
    if (!this.#running) return;
    this.#settle(this.#running, { html: "", state: {}, error, stopped: true });
    this.restart();
  }

  /** Stop what runs away once its asker, and so its Stop button, has left the page. */
  stopAbandoned() {
    const abandoned = [...this.#pending].filter(([, { asker }]) => asker && !asker.isConnected);
    if (!abandoned.length) return;
    const running = this.#running;
    setTimeout(() => {
      if (running === this.#running && abandoned.some(([id]) => id === running)) this.stop();
      this.stopAbandoned();
    }, GRACE_SECONDS * 1000);
  }

  /**
   * End the worker and drop its requests. The next request starts another.
   * @param {string} [error] What to answer them with first.
   */
  end(error) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const id of error ? this.#pending.keys() : [])
      this.#settle(id, { html: "", state: {}, error });
    this.#pending.clear();
    this.#become("idle");
  }

  /**
   * @param {Worker} worker
   * @param {any} data
   */
  #receive(worker, data) {
    if (worker !== this.#worker) return;
    if (typeof data === "string") this.dispatchEvent(new CustomEvent("said", { detail: data }));
    else if (data.reply) this.#settle(data.id, JSON.parse(data.reply));
    else if ("running" in data) this.#running = data.running;
    else if (data.restoring) this.#restoring = true;
    else if (data.ready) this.#become("ready");
    else if (data.failed) this.#fail(data.failed);
    else if (data.crashed) this.stop(tr("Python crashed, and is starting again: #1", data.crashed));
    else if (data.need) {
      assetText(data.need).then(
        (text) => worker.postMessage({ asset: data.need, text }),
        (error) => worker.postMessage({ asset: data.need, error: describe(error) }),
      );
    } else if (this.status === "loading") {
      const counts = data.name === runtime.wasm || runtime.bundles.includes(data.name);
      if (counts) this.progress = Math.min(1, this.progress + data.bytes / runtime.bytes);
      this.#become("loading");
    }
  }

  /**
   * @param {number} id
   * @param {Reply} reply
   */
  #settle(id, reply) {
    this.#running = 0;
    this.#pending.get(id)?.resolve(reply);
    this.#pending.delete(id);
  }

  /** @param {string} cause */
  #fail(cause) {
    if (this.#restoring) {
      // The snapshot may be at fault, so start without it before troubling the reader.
      this.#afresh = true;
      this.restart();
      return;
    }
    this.#worker?.terminate();
    this.#worker = undefined;
    this.cause = cause;
    this.#become("failed");
  }

  /** @param {Python["status"]} status */
  #become(status) {
    clearTimeout(this.#watchdog);
    if (status === "loading") {
      const stalled = () => this.#fail(tr("nothing happened for #1 seconds", STALL_SECONDS));
      this.#watchdog = setTimeout(stalled, STALL_SECONDS * 1000);
    }
    this.status = status;
    isDownloaded ||= status === "ready";
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
addEventListener("online", () => python.status === "failed" && python.restart());
