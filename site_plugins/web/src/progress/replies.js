// What the reader last answered to each question, so that it is there again after a reload, and
// so that a Check which Python has not yet marked is marked later.

import { python } from "../python/python.js";
import { assetFolder, runtime, script } from "../site.js";
import { courseKey } from "../storage/course.js";
import { Store } from "../storage/store.js";
import { withChance } from "./recording.js";
import { decode, encode, isUnmarked, outcomeOf, stateOf, UNMARKED } from "./reply-format.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */
/** @typedef {import("../figure/figure.js").State} State */
/** @typedef {import("./recording.js").Verdict} Verdict */
/** @typedef {import("./index.js").Backend} Backend */

// Only the first readable one is scored, so a few are enough.
const MOST_UNMARKED = 3;

/** What another page needs in order to mark a question. */
const specs = new Store({
  version: 1,
  read: (record) => (record.spec?.start ? record : undefined),
});
/** @param {string} id */
const specKey = (id) => `pgm-unmarked:${courseKey()}:${id}`;
/** Another build, or a one-file page, may not have the question's Python. */
const build = script.src && `${assetFolder} ${runtime.build}`;

export class Replies {
  /** @type {WeakSet<Figure>} The figures that have an unmarked reply on its way to Python. */
  #marking = new WeakSet();
  /** @type {WeakMap<Figure, string>} The outcome of a reply that is being drawn again. */
  #restoring = new WeakMap();
  /** @type {WeakMap<Figure, string>} The marking that each figure showed when its reply was kept. */
  #kept = new WeakMap();
  /** @type {Set<string>} The questions of other pages that are being marked. */
  #elsewhere = new Set();

  /** @param {Backend} backend */
  constructor(backend) {
    this.backend = backend;
  }

  /** Whether answers given on other pages are still to be marked. */
  get isMarkingOthers() {
    return this.#elsewhere.size > 0;
  }

  /**
   * The reader has pressed Check, and Python is not there to mark it.
   * @param {Figure} figure
   * @param {State} changes What the button sets.
   */
  hold(figure, changes) {
    const { start } = figure.spec;
    const id = start.key;
    const earlier = this.backend.replies().get(id) ?? "";
    const held = new Set(isUnmarked(earlier) ? earlier.split("&") : []);
    const { current } = figure;
    const isBlank = !encode("", { ...current, seed: start.seed, stage: start.stage }, start);
    if (isBlank) return;
    held.add(encode(UNMARKED, { ...current, ...changes }, start));
    specs.set(specKey(id), { build, spec: figure.spec });
    this.backend.keepReply(id, [...held].slice(0, MOST_UNMARKED).join("&"));
    this.#marking.add(figure);
  }

  /**
   * Keep the reply that a figure has just marked. False if it is an old one that no longer has
   * its old outcome, because the question has been edited.
   * @param {Figure} figure
   * @param {Verdict} verdict
   */
  marked(figure, verdict) {
    const { state, spec } = figure;
    const id = spec.start.key;
    const expected = this.#restoring.get(figure);
    if (expected && expected !== outcomeOf(verdict)) {
      this.forget(id);
      return false;
    }
    // One part's mark stays on show while the next is typed, and an LMS must not hear each key.
    const marking = JSON.stringify([verdict, state.stage === "shown"]);
    const isKept = this.backend.replies().has(id) && !this.#unmarked(id).length;
    if (!expected && !(isKept && marking === this.#kept.get(figure))) {
      this.#keep(id, encode(outcomeOf(verdict), state, spec.start));
    }
    this.#kept.set(figure, marking);
    return true;
  }

  /**
   * A question's figure has been drawn.
   * @param {Figure} figure
   */
  shown(figure) {
    // The page has only just opened, and a screen reader should not read every explanation.
    if (this.#restoring.delete(figure)) figure.part("announcer").textContent = "";
    const id = figure.spec.start.key;
    const isDone = figure.settled && this.#marking.delete(figure);
    if (isDone && this.#unmarked(id).length) this.forget(id); // None of them could be read.
  }

  /** @param {string} id */
  forget(id) {
    this.#keep(id, undefined);
  }

  /**
   * Put the reader's reply back in a figure.
   * @param {Figure} figure
   * @param {boolean} isAnswered Whether it is in the record. If not, a retry would count as first.
   */
  restore(figure, isAnswered) {
    const { start } = figure.spec;
    for (const reply of decode(this.backend.replies().get(start.key) ?? "")) {
      const [outcome, state] = [reply.outcome, stateOf(reply, start)];
      if (outcome === UNMARKED) this.#marking.add(figure);
      else if (isAnswered) this.#restoring.set(figure, outcome);
      else return;
      // Until it is drawn, a touch would be aimed at one question and land on another.
      figure.view.inert = state.seed !== figure.state.seed;
      figure.change(state, true);
    }
  }

  /**
   * Mark the replies to questions that are not on this page. The rest wait for their own page.
   * @param {string[]} here The ids of this page's questions.
   */
  async markOthers(here) {
    const ids = [...this.backend.replies()]
      .filter(([id, text]) => isUnmarked(text) && !here.includes(id) && !this.#elsewhere.has(id))
      .map(([id]) => id)
      .filter((id) => build && specs.get(specKey(id))?.build === build);
    await Promise.all(ids.map((id) => this.#mark(id)));
  }

  /** @param {string} id */
  async #mark(id) {
    this.#elsewhere.add(id);
    const { module, name, start, needs } = specs.get(specKey(id)).spec;
    for (const reply of this.#unmarked(id)) {
      const state = stateOf(reply, start);
      const request = { id, module, name, start, state };
      const { error, effects, state: marked } = await python.ask(request, needs);
      if (error) break;
      const verdict = /** @type {Verdict | undefined} */ (effects?.verdict);
      if (!verdict) continue;
      if (!this.#unmarked(id).length) break; // It has been marked meanwhile, or cleared.
      this.#keep(id, encode(outcomeOf(verdict), marked, start));
      this.backend.record(id, withChance(verdict, start));
      break;
    }
    this.#elsewhere.delete(id);
  }

  /** @param {string} id */
  #unmarked(id) {
    const replies = decode(this.backend.replies().get(id) ?? "");
    return replies.filter(({ outcome }) => outcome === UNMARKED);
  }

  /**
   * @param {string} id
   * @param {string | undefined} text
   */
  #keep(id, text) {
    specs.delete(specKey(id));
    this.backend.keepReply(id, text);
  }
}
