// Keeps progress in this browser, or for as long as the page lasts where the browser refuses.

import { courseKey } from "../storage/course.js";
import { isAtRisk, persist } from "../storage/persistence.js";
import { Store } from "../storage/store.js";
import { later, tr } from "../words.js";
import { merge } from "./merging.js";
import { documentOf, fromDocument, VERSION } from "./record.js";
import { addVerdict } from "./recording.js";

/** @typedef {import("./record.js").Progress} Progress */

const KEPT = later("Your progress is kept in this browser.");
const BLOCKED = later("This browser is not saving your progress, so it will not be kept.");
const TOO_NEW = later(
  "Your saved progress is from a newer version of this site, so answers given here will not be kept.",
);
const SET_ASIDE = later(
  "Some saved progress could not be read. It has been set aside, and Export includes it.",
);
const AT_RISK = later(
  "This browser may delete your progress if you stay away for a week. Export it to keep a copy.",
);
// Firefox asks the reader's permission to keep storage, so it is asked once, at this many questions.
const WORTH_A_PROMPT = 10;

const store = new Store({ version: VERSION, read: fromDocument });
/** @type {Store<Map<string, string>>} */
const replyStore = new Store({
  version: 1,
  read: ({ replies }) => new Map(Object.entries(replies).map(([id, text]) => [id, String(text)])),
});

/** @param {number} index */
const asideKey = (index) => `pgm-progress-unreadable-${index}:${courseKey()}`;

export class Device {
  #key = `pgm-progress:${courseKey()}`;
  #repliesKey = `pgm-replies:${courseKey()}`;
  #isAtRisk = false;
  #changed;

  /** @param {() => void} changed Called when another tab has written, or the status changes. */
  constructor(changed) {
    this.#changed = changed;
    if (store.text(this.#key)) this.#checkRisk();
    addEventListener("storage", ({ key }) => (key === this.#key || key === null) && changed());
  }

  /** Why answers will not be kept, if they will not. */
  get problem() {
    const trouble = store.trouble(this.#key);
    return trouble && tr(trouble === "newer" ? TOO_NEW : BLOCKED);
  }

  get status() {
    const usual = this.#isAtRisk ? AT_RISK : KEPT;
    return this.problem || tr(this.setAside().length ? SET_ASIDE : usual);
  }

  /** Storage is read afresh each time, because another tab may have written to it. */
  read() {
    const key = this.#key;
    const isDamaged = store.trouble(key) === "unreadable";
    if (isDamaged && !store.copy(key, asideKey(this.setAside().length))) store.delete(key);
    const progress = store.stored(key) ?? new Map();
    merge(progress, store.get(key) ?? new Map());
    return progress;
  }

  /**
   * @param {string} id
   * @param {import("./recording.js").Verdict} verdict
   */
  record(id, verdict) {
    const progress = this.read();
    const isNew = !progress.has(id);
    if (addVerdict(progress, id, verdict)) this.write(progress);
    if (isNew && progress.size === WORTH_A_PROMPT && !this.problem) persist(true);
  }

  /** The reader's last reply to each question, as `reply-format.js` writes it. */
  replies() {
    return replyStore.get(this.#repliesKey) ?? new Map();
  }

  /**
   * @param {string} id
   * @param {string | undefined} text
   */
  keepReply(id, text) {
    const replies = Object.fromEntries(this.replies());
    if (replyStore.trouble(this.#repliesKey) === "unreadable") replyStore.delete(this.#repliesKey);
    replyStore.set(this.#repliesKey, { replies: { ...replies, [id]: text } });
  }

  /** @param {Progress} progress */
  write(progress) {
    store.set(this.#key, documentOf(progress));
    this.#checkRisk();
  }

  clear() {
    const aside = this.setAside().map((_, index) => asideKey(index));
    for (const key of [this.#key, this.#repliesKey, ...aside]) store.delete(key);
  }

  /** Whatever could not be read, as it was found. */
  setAside() {
    const texts = [];
    while (store.text(asideKey(texts.length)) !== null) {
      texts.push(store.text(asideKey(texts.length)));
    }
    return texts;
  }

  async #checkRisk() {
    if (this.#isAtRisk || !(await isAtRisk())) return;
    this.#isAtRisk = true;
    this.#changed();
  }
}
