// Keeps progress in an LMS, through the launch page around this one. The course's own storage is
// never used there, because every learner at this computer would share it.

import { python } from "../python/python.js";
import { tr } from "../words.js";
import { parse } from "./record.js";
import { addVerdict } from "./recording.js";

/** @typedef {import("../scorm/attempt.js").Attempt} Attempt */

/** @returns {Attempt | undefined} */
function findAttempt() {
  try {
    return Reflect.get(parent, "pgmAttempt");
  } catch {
    return undefined;
  }
}

export class Lms {
  #attempt = findAttempt();
  /** @type {import("./record.js").Progress} */
  #unsaved = new Map();
  /** @type {Map<string, string>} */
  #replies = new Map();

  /** @param {() => void} changed Called when a problem begins or ends. */
  constructor(changed) {
    document.addEventListener("pgm:problem", changed);
    document.addEventListener("pgm:page", () => {
      this.#attempt?.visit(location.pathname);
      this.#updateScore();
    });
    python.addEventListener("change", () => {
      if (python.status === "failed") this.#attempt?.cannotMark(() => python.restart());
    });
  }

  /** Why answers will not be kept, if they will not. */
  get problem() {
    if (this.#attempt) return this.#attempt.problem;
    return tr("This page is open outside your LMS, so answers given here will not be kept.");
  }

  get status() {
    return this.problem || tr("Your progress is kept in your LMS.");
  }

  read() {
    return this.#attempt ? parse(this.#attempt.read()) : this.#unsaved;
  }

  /**
   * @param {string} id
   * @param {import("./recording.js").Verdict} verdict
   */
  record(id, verdict) {
    if (this.#attempt) this.#attempt.answer(id, verdict);
    else addVerdict(this.#unsaved, id, verdict);
    this.#updateScore();
  }

  /** What the learner last entered, by each question's id. */
  replies() {
    return this.#attempt?.replies() ?? this.#replies;
  }

  /**
   * @param {string} id
   * @param {string | undefined} reply
   */
  keepReply(id, reply) {
    if (this.#attempt) this.#attempt.keepReply(id, reply);
    else if (reply === undefined) this.#replies.delete(id);
    else this.#replies.set(id, reply);
  }

  /** The answer is with the LMS already. If this page closes first, the next one scores it. */
  async #updateScore() {
    const request = this.#attempt?.unmarked();
    if (!request) return;
    if (python.status === "failed") python.restart();
    const { effects } = await python.ask(request, []);
    const mastery = /** @type {{score: number} | undefined} */ (effects?.mastery);
    if (mastery) this.#attempt?.marked(request.state.marks, mastery);
    else this.#attempt?.cannotMark(() => this.#updateScore());
  }
}
