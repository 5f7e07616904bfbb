// A learner's attempt at the course: what the lessons report, and what the LMS is told of it.

import { documentOf, marksOf, TooNew } from "../progress/record.js";
import { addVerdict } from "../progress/recording.js";
import { isUnmarked } from "../progress/reply-format.js";
import { tr } from "../words.js";
import { isCompleted, learnerIn, scoreIn, valuesOf } from "./data-model.js";
import { interaction } from "./interactions.js";
import { bitsOf } from "./packing.js";
import { PROBLEMS } from "./problems.js";
import { DATA, PASSED, STATUS } from "./session.js";
import { mergeLearner, unpack } from "./suspend-data.js";

/**
 * @typedef {object} Settings What `exports/scorm/launch_page.py` wrote into the launch page.
 * @property {[string, string][]} pages Each page's address and its code, in order.
 * @property {Record<string, string>} questions Each question's code by its id.
 * @property {Record<string, string>} reportedAs Names in ASCII for the ids that are not.
 * @property {string[]} predictions
 * @property {[string, string[]][]} lessons Each lesson's title and its scored questions, in order.
 * @property {{module: string, name: string, topics: string} | null} marker The mastery widget.
 * @property {number | null} passMark
 */
/** @typedef {import("./session.js").Values} Values */

export class Attempt {
  #session;
  #tab;
  #changed;
  #isTooNew = false;
  #lastSaved = "";
  /** @type {Values[]} */
  #unlogged = [];
  /** @type {string} The marks that the score has taken into account. */
  #scored = "{}";
  /** @type {(() => void) | undefined} Set while Python cannot mark. */
  #markAgain;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./tab.js").Tab} tab
   * @param {Settings} settings
   * @param {() => void} changed
   */
  constructor(session, tab, settings, changed) {
    this.settings = settings;
    this.#session = session;
    this.#tab = tab;
    this.#changed = changed;
    this.learner = unpack("");
    try {
      const learner = learnerIn(session.atLaunch);
      if (session.isForCredit) mergeLearner(learner, unpack(tab.backup(learner.attempt)));
      this.learner = learner;
    } catch (error) {
      if (!(error instanceof TooNew)) throw error;
      this.#isTooNew = true;
    }
    // An earlier tab may not know that its submission arrived, and its resend would undo it.
    const isOver = !session.isForCredit && isCompleted(session.held);
    if (session.isForCredit || isOver) tab.takeOver();
    if (isOver) tab.dropBackup(this.learner.attempt);
  }

  /** @returns {keyof typeof PROBLEMS | ""} What keeps work from the LMS, the most serious first. */
  get obstacle() {
    const session = this.#session;
    // A superseded tab never finishes its session, so its frame cannot open another on reloading.
    if (!this.#tab.isFresh && this.#tab.isSuperseded && !session.isOpen) return "superseded";
    if (!session.isOpen) return "noLms";
    if (!session.isForCredit) return isCompleted(session.held) ? "closed" : "noCredit";
    if (this.#isTooNew) return "tooNew";
    if (this.#tab.isSuperseded) return "superseded";
    if (this.#tab.wasIdle) return "idle";
    if (!navigator.onLine) return "offline";
    if (session.isInDoubt) return this.#tab.hearsReplies ? "refused" : "unconfirmed";
    if (session.isPassInDoubt) return "passInDoubt";
    return this.#markAgain && this.isMarking ? "unmarked" : "";
  }

  /** The obstacle, as the learner is told of it. */
  get problem() {
    const { obstacle } = this;
    return obstacle && tr(PROBLEMS[obstacle]);
  }

  /** Whether new answers will reach the LMS, now or later. */
  get counts() {
    return this.#session.isForCredit && !this.#isTooNew && !this.#tab.isSuperseded;
  }

  /** What the LMS is believed to hold. */
  get held() {
    const { held, isSaving } = this.#session;
    const passed = held[STATUS] === PASSED;
    return { score: scoreIn(held), completed: isCompleted(held), passed, isSaving };
  }

  /** Whether the LMS may lack any answer, mark or submission. */
  get isUnsaved() {
    if (!this.counts) return false;
    const { best, completed, passed, answers, replies } = this.learner;
    const held = unpack(this.#session.held[DATA] ?? "");
    const lacksAnswers = Object.values(this.settings.questions).some((code) => {
      const [theirs, ours] = [held.answers.get(code), answers.get(code)];
      const lacksReply =
        isUnmarked(replies.get(code)) && held.replies.get(code) !== replies.get(code);
      return lacksReply || (theirs && bitsOf(code, theirs)) !== (ours && bitsOf(code, ours));
    });
    const lacksStatus = this.held.completed !== completed || this.held.passed !== passed;
    return lacksAnswers || lacksStatus || this.held.score < best;
  }

  /** The address of the page to resume at. */
  get address() {
    const { pages } = this.settings;
    return (pages.find(([, code]) => code === this.learner.page) ?? pages[0])[0];
  }

  /** Whether Python has still to score the latest answers. */
  get isMarking() {
    const isBehind = marksOf(this.#progress()) !== this.#scored;
    return this.counts && Boolean(this.settings.marker) && isBehind;
  }

  /** The lessons that have scored questions still to answer. */
  get left() {
    const answered = this.#progress();
    const lessons = this.settings.lessons.map(([title, ids]) => {
      const count = ids.filter((id) => !answered.get(id)?.marks).length;
      return { title, count, isStarted: ids.some((id) => answered.has(id)) };
    });
    return lessons.filter(({ count }) => count);
  }

  /** The learner's progress, as a device would store it. */
  read() {
    return JSON.stringify(documentOf(this.#progress()));
  }

  /**
   * @param {string} id
   * @param {import("../progress/recording.js").Verdict} verdict
   */
  answer(id, verdict) {
    const { questions, reportedAs, lessons, predictions } = this.settings;
    const fresh = questions[id] && addVerdict(this.learner.answers, questions[id], verdict);
    if (!fresh) return;
    const isScored = lessons.some(([, ids]) => ids.includes(id));
    const question = { isScored, isPrediction: predictions.includes(id) };
    const name = Object.hasOwn(reportedAs, id) ? reportedAs[id] : id;
    this.#unlogged.push(...fresh.map((part) => interaction(name, verdict, part, question)));
    this.save();
  }

  /** What the learner last entered, by each question's id. */
  replies() {
    return this.#byId(this.learner.replies);
  }

  /**
   * A marked reply is followed at once by its answer, and shares that commit.
   * @param {string} id
   * @param {string | undefined} reply
   */
  keepReply(id, reply) {
    const code = this.settings.questions[id];
    const before = this.learner.replies.get(code);
    if (!code || reply === before) return;
    this.learner.replies.delete(code);
    if (reply !== undefined) this.learner.replies.set(code, reply);
    queueMicrotask(() => this.#values()[DATA] === this.#lastSaved || this.save());
  }

  /** What to ask Python for the score, if the score is behind the answers. */
  unmarked() {
    if (!this.settings.marker || !this.isMarking) return null;
    const { module, name, topics } = this.settings.marker;
    const state = { topics, marks: marksOf(this.#progress()) };
    return { id: "score", module, name, start: {}, state };
  }

  /**
   * An LMS may give no more credit once an attempt is complete, so only 100 completes it by itself.
   * @param {string} marks
   * @param {{score: number}} result
   */
  marked(marks, { score }) {
    this.#scored = marks;
    this.#markAgain = undefined;
    this.learner.best = Math.max(this.learner.best, score);
    this.learner.completed ||= score === 100;
    this.save();
  }

  /** @param {() => void} markAgain */
  cannotMark(markAgain) {
    this.#markAgain = markAgain;
    this.#changed();
  }

  /** @param {string} path */
  visit(path) {
    const here = this.settings.pages.find(([address]) => sameFile(address, path))?.[1];
    if (!here || here === this.learner.page) return;
    this.learner.page = here;
    this.save();
  }

  submit() {
    this.learner.completed = true;
    this.save(true);
  }

  /** Do again whatever failed. */
  retry() {
    const markAgain = this.#markAgain;
    this.#markAgain = undefined;
    markAgain?.();
    this.save(true);
  }

  /** @param {boolean} inFull Whether to send even what seems to have arrived. */
  save(inFull = false) {
    if (this.counts) {
      const { best, completed } = this.learner;
      this.learner.passed ||= completed && best >= (this.settings.passMark ?? Infinity);
      const values = this.#values();
      this.#lastSaved = values[DATA];
      this.#tab.keepBackup(this.learner.attempt, values[DATA]);
      if (!this.#tab.wasIdle) {
        for (const entry of this.#unlogged.splice(0)) this.#session.log(entry);
        this.#session.save(values, inFull).then(this.#changed);
      }
    }
    this.#changed();
  }

  /** The page is closing, so this last save cannot be confirmed. */
  leave() {
    // Some LMSs post their whole copy on finishing.
    if (this.obstacle === "superseded") return;
    const isSafe = this.counts && !this.isUnsaved;
    this.save();
    if (isSafe) this.#tab.dropBackup(this.learner.attempt);
    this.#session.finish();
  }

  #values() {
    return valuesOf(this.learner, this.settings, this.address);
  }

  /**
   * @template T
   * @param {Map<string, T>} byCode
   */
  #byId(byCode) {
    const known = Object.entries(this.settings.questions).filter(([, code]) => byCode.has(code));
    return new Map(known.map(([id, code]) => [id, /** @type {T} */ (byCode.get(code))]));
  }

  #progress() {
    return this.#byId(this.learner.answers);
  }
}

/**
 * @param {string} address Relative to the launch page.
 * @param {string} path
 */
function sameFile(address, path) {
  return decodeURIComponent(new URL(address, location.href).pathname) === decodeURIComponent(path);
}
