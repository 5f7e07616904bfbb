// A learner's whole state as `cmi.suspend_data`. `docs/manual/lms.md` gives the format.

import { withPartsOf } from "../progress/merging.js";
import { isAnswers, TooNew } from "../progress/record.js";
import { isUnmarked } from "../progress/reply-format.js";
import { answersIn, BITS_PER_CHARACTER, bitsOf, textOf } from "./packing.js";

/**
 * @typedef {object} Learner
 * @property {number} best The best score so far, from 0 to 100.
 * @property {boolean} completed
 * @property {boolean} passed
 * @property {string} page The code of the page last shown.
 * @property {import("../progress/record.js").Progress} answers By each question's code.
 * @property {string} attempt A random name for this attempt. Version 1 has none.
 * @property {Map<string, string>} replies What was last entered, by code, oldest first.
 */

const VERSION = 2;
// A resend adds one character, and the whole must stay under 3,800.
const LONGEST = 3798;

/**
 * Text in no format of ours, such as another package may leave, gives a new learner.
 * @param {string} text
 * @returns {Learner}
 */
export function unpack(text) {
  const version = Number(/^pgm(\d+);/.exec(text)?.[1]);
  if (version > VERSION) throw new TooNew();
  const fields = version ? text.split(";") : [];
  const [, best, status, page = "", entries = "", attempt = "", entered = ""] = fields;
  const replies = new Map();
  for (const [, code, reply] of entered.matchAll(/(\w{5})([^,]*),/g)) replies.set(code, reply);
  return {
    best: Number(best) || 0,
    completed: Number(status) > 0,
    passed: Number(status) > 1,
    page,
    answers: version === 1 ? answersInVersion1(entries) : answersIn(entries),
    attempt,
    replies,
  };
}

/** @param {string} entries */
function answersInVersion1(entries) {
  const answers = new Map();
  for (const [, code, next, marks] of entries.matchAll(/(\w{5})(\w+)\.(\w+),/g)) {
    const found = { next: parseInt(next, 36), marks: parseInt(marks, 36).toString(2).slice(1) };
    if (isAnswers(found)) answers.set(code, found);
  }
  return answers;
}

/**
 * The export makes sure that the answers to its own questions fit. While there is room, there
 * follow the replies still to be marked, the answers to other questions, and the newest replies.
 * @param {Learner} learner
 * @param {Set<string>} own The codes of this package's questions.
 */
export function pack({ best, completed, passed, page, answers, attempt, replies }, own) {
  const start = `pgm${VERSION};${best};${Number(completed) + Number(passed)};${page};`;
  let room = (LONGEST - `${start};${attempt};`.length) * BITS_PER_CHARACTER;
  /** @param {number} bits */
  const fits = (bits) => {
    if (bits > room) return false;
    room -= bits;
    return true;
  };
  /** @param {boolean} ours */
  const answersThatFit = (ours) => {
    const chosen = [...answers].filter(([code]) => own.has(code) === ours);
    const entries = chosen.map((entry) => bitsOf(...entry));
    return entries.filter(({ length }) => fits(length)).join("");
  };
  /** @param {boolean} unmarked */
  const repliesThatFit = (unmarked) => {
    const chosen = [...replies].filter(([, reply]) => isUnmarked(reply) === unmarked);
    const newestFirst = chosen.map(([code, reply]) => `${code}${reply},`).reverse();
    const kept = newestFirst.filter(({ length }) => fits(length * BITS_PER_CHARACTER));
    return kept.reverse().join("");
  };
  const ours = answersThatFit(true);
  const unmarked = repliesThatFit(true);
  const others = answersThatFit(false);
  return `${start}${textOf(ours + others)};${attempt};${repliesThatFit(false)}${unmarked}`;
}

/**
 * Take from another record of the same attempt whatever has gone further.
 * @param {Learner} learner
 * @param {Learner} other
 */
export function mergeLearner(learner, other) {
  /** @param {string} code */
  const seedsAhead = (code) =>
    (other.answers.get(code)?.next ?? 0) - (learner.answers.get(code)?.next ?? 0);
  learner.best = Math.max(learner.best, other.best);
  learner.completed ||= other.completed;
  learner.passed ||= other.passed;
  for (const [code, reply] of other.replies)
    if (seedsAhead(code) >= 0) learner.replies.set(code, reply);
  for (const [code, theirs] of other.answers) {
    const own = learner.answers.get(code);
    if (seedsAhead(code) < 0) continue;
    const isSameQuestion = own && (seedsAhead(code) === 0 || theirs.next === 1);
    learner.answers.set(code, isSameQuestion ? withPartsOf(own, theirs) : theirs);
  }
}
