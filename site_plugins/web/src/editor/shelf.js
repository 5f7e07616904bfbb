// Keeps a widget's documents on the device: the page's side of `kit/shelf.py`.
//
// Each document has a key of its own. A tab overwrites a record only while that holds the state
// which the tab last saw there, so it cannot destroy another tab's work.

import { closest } from "../figure/gestures.js";
import { allFigures, courseKey, figureOf, isAtRisk, linkedFigure, Store } from "../lent.js";
import { language, tr } from "../words.js";
import { isCarryingOut, onEffect } from "./commands.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */
/** @typedef {import("../figure/figure.js").State} State */
/** @typedef {{title: string, time: number, state: State}} Kept */

/** @type {import("../storage/store.js").Store<Kept>} */
const documents = new Store({
  version: 1,
  read({ title, time, state }) {
    const areTexts = [title, ...Object.values(state)].every((it) => typeof it === "string");
    return areTexts && Number.isFinite(time) ? { title, time, state } : undefined;
  },
});
/** @type {import("../storage/store.js").Store<string>} The key of this tab's open document. */
const opened = new Store({ version: 1, area: "sessionStorage", read: ({ key }) => String(key) });

/** @type {WeakMap<Figure, Shelf>} */
const shelves = new WeakMap();

/**
 * @param {State} part
 * @param {State | undefined} whole
 */
function isPartOf(part, whole) {
  return Object.entries(part).every(([name, value]) => whole?.[name] === value);
}

/** @type {Intl.DateTimeFormat | undefined} Made on first use, which is slow. */
let dates;

/** @param {number} time */
function dated(time) {
  const { code } = language();
  const locale = code === "en" ? "en-GB" : code; // The kit's English is British.
  dates ??= new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  return dates.format(time);
}

class Shelf {
  /** The key of the document that is showing. */
  key = "";
  /** @type {State | undefined} Its state, as this tab last saw it. */
  seen;
  /** @type {{key: string, state: State} | undefined} The document that is on its way. */
  recalled;
  /** Whether the browser may delete the shelf when it goes unused. */
  isAtRisk = false;

  /**
   * @param {Figure} figure
   * @param {string} parameter
   */
  constructor(figure, parameter) {
    this.figure = figure;
    this.parameter = parameter;
    this.prefix = `pgm:${courseKey()}:shelf:${figure.spec.id}:`;
    this.listing = figure.spec.start[parameter];
  }

  records() {
    return documents
      .keys(this.prefix)
      .map((key) => ({ key, kept: documents.get(key) }))
      .sort((a, b) => (b.kept?.time ?? 0) - (a.kept?.time ?? 0));
  }

  /** Carry on with what this tab was showing, or else open the latest document. */
  reopen() {
    const { figure } = this;
    const own = opened.get(this.prefix) ?? "";
    const kept = documents.get(own);
    let wanted = kept ? own : this.records().find((record) => record.kept)?.key;
    if (figure.restored) {
      if (kept) Object.assign(this, { key: own, seen: figure.current });
      // A tab that has changed this one's document began from what this one last wrote.
      wanted = this.#isOvertaken() && !isCarryingOut(figure) ? own : undefined;
    }
    if (wanted && linkedFigure() !== figure) this.recall(wanted);
    else this.list();
  }

  /** @param {string} key */
  recall(key) {
    const { figure } = this;
    this.recalled = { key, state: documents.get(key)?.state ?? {} };
    const known = Object.entries(this.recalled.state);
    // Until it is drawn, a touch would be aimed at one document and land on another.
    figure.view.inert = !figure.live;
    figure.change(Object.fromEntries(known.filter(([name]) => name in figure.state)), true);
  }

  /** @param {string} key */
  forget(key) {
    documents.delete(key);
    this.list();
  }

  /** @param {{title: string, names: string[], edited: boolean}} request */
  keep({ title, names, edited }) {
    const state = Object.fromEntries(names.map((name) => [name, this.figure.state[name]]));
    if (isPartOf(state, this.seen)) return this.#tell();
    const before = this.#summary();
    const recalled = !edited && isPartOf(state, this.recalled?.state) ? this.recalled : undefined;
    const isForked = edited && this.#isOvertaken();
    if (isForked)
      this.figure.notify(tr("Another tab has changed this model too. Both versions are kept."));
    if (isForked || !edited) this.key = recalled?.key ?? "";
    this.seen = state;
    this.recalled = undefined;
    // Another tab may have changed a recalled document while Python was drawing it.
    const isWorthKeeping = this.key || !isPartOf(state, this.figure.spec.start);
    if (recalled ? !this.#isOvertaken() : isWorthKeeping) this.#write(title, state);
    const isStored = this.key && !documents.trouble(this.key);
    opened.set(this.prefix, isStored ? { key: this.key } : undefined);
    // Listing reads every record and draws the figure again, which most edits need not wait for.
    if (!edited || this.#summary() !== before) this.list();
    else this.#tell();
  }

  #summary() {
    return JSON.stringify([this.key, documents.get(this.key)?.title, documents.trouble(this.key)]);
  }

  /** Whether another tab has changed the document that is showing. */
  #isOvertaken() {
    const kept = documents.get(this.key);
    return kept ? !isPartOf(kept.state, this.seen) : documents.text(this.key) !== null;
  }

  /**
   * @param {string} title
   * @param {State} state
   */
  #write(title, state) {
    this.key ||=
      this.records().find(({ kept }) => isPartOf(state, kept?.state))?.key ??
      this.prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
    documents.set(this.key, { title, time: Date.now(), state });
  }

  /** Tell the widget what is on the shelf. */
  list() {
    const entries = this.records().map(({ key, kept }) =>
      kept ? [key, kept.title, dated(kept.time)] : [key, "", ""],
    );
    const current = this.#isOvertaken() ? undefined : entries.find(([key]) => key === this.key);
    const others = entries.filter((entry) => entry !== current);
    const trouble = documents.trouble(this.key) || (this.isAtRisk && entries.length ? "risk" : "");
    this.listing = JSON.stringify([trouble, others, current?.[1] ?? ""]);
    this.#tell();
  }

  #tell() {
    const { figure, parameter, listing } = this;
    const told = JSON.stringify(JSON.parse(figure.current[parameter]));
    if (told !== listing) figure.inform({ [parameter]: listing });
  }
}

export function listenToShelves() {
  document.addEventListener("pgm:page", () => {
    for (const figure of allFigures()) {
      const [parameter] = figure.parameters("Shelf");
      if (!parameter) continue;
      const shelf = new Shelf(figure, parameter);
      shelves.set(figure, shelf);
      // What the page was built with is not what the reader will be working on.
      figure.view.inert = figure.restored && !figure.live;
      shelf.reopen();
      isAtRisk().then((risk) => {
        shelf.isAtRisk = risk;
        if (risk) shelf.list();
      });
    }
  });
  onEffect("keep", (figure, request) => shelves.get(figure)?.keep(request));
  onEffect("status", (figure) => {
    if (figure.settled && shelves.has(figure)) figure.view.inert = false;
  });
  addEventListener("storage", () => {
    for (const figure of allFigures()) shelves.get(figure)?.list();
  });
  document.addEventListener("click", (event) => {
    const button = closest(event, "[data-recall], [data-forget]");
    const figure = figureOf(button);
    const { recall, forget } = button?.dataset ?? {};
    const shelf = figure && shelves.get(figure);
    if (recall) shelf?.recall(recall);
    if (forget && confirm(tr("#1, for good?", button?.getAttribute("aria-label") ?? "")))
      shelf?.forget(forget);
  });
}
