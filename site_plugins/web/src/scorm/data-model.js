// A learner's state as the elements of SCORM's data model, and back.

import { LONGEST_TEXT } from "./interactions.js";
import { DATA, PASSED, SCORE, STATUS } from "./session.js";
import { pack, unpack } from "./suspend-data.js";
import { randomName } from "./tab.js";

/** @typedef {import("./session.js").Values} Values */
/** @typedef {import("./suspend-data.js").Learner} Learner */

/** @param {Values} values */
export const scoreIn = (values) =>
  Math.min(100, Math.round(Number(values[SCORE]) * 100) / 100 || 0);

/** @param {Values} values */
export const isCompleted = (values) => /^(completed|passed)$/.test(values[STATUS]);

/** @param {Values} stored What the LMS gave at launch. */
export function learnerIn(stored) {
  const learner = unpack(stored[DATA]);
  // Version 1 has no name for the attempt, and completed it without the learner's asking.
  if (!learner.attempt && stored[STATUS] === "incomplete") learner.completed = false;
  learner.attempt ||= randomName();
  learner.best = Math.max(learner.best, scoreIn(stored));
  learner.completed ||= isCompleted(stored);
  learner.passed ||= stored[STATUS] === PASSED;
  return learner;
}

/**
 * The score goes before the status, which is what makes Open edX publish a grade. The status is
 * never `failed`, which would make that grade 0.
 * @param {Learner} learner
 * @param {import("./attempt.js").Settings} settings
 * @param {string} address The page on show.
 * @returns {Values}
 */
export function valuesOf(learner, settings, address) {
  const { best, completed, passed, answers } = learner;
  const score = { "cmi.core.score.min": "0", "cmi.core.score.max": "100", [SCORE]: String(best) };
  const hasScore = best || (settings.marker && (completed || answers.size));
  return {
    [DATA]: pack(learner, new Set(Object.values(settings.questions))),
    "cmi.core.lesson_location": address.slice(0, LONGEST_TEXT),
    ...(hasScore ? score : {}),
    [STATUS]: passed ? PASSED : completed ? "completed" : "incomplete",
  };
}
