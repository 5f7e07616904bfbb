// Combines two records of progress. No first answer is replaced, and no run is lost.

import { bestOf, creditOf, FULL_CREDIT, MOST_MARKS, sumOf, underWay } from "./record.js";
import { answersOf, finished } from "./recording.js";

/** @typedef {import("./record.js").Answers} Answers */
/** @typedef {import("./record.js").Progress} Progress */

/**
 * Take from `other` whatever adds to `progress`. Mastery cannot fall.
 * @param {Progress} progress
 * @param {Progress} other
 * @returns {number} The number of questions of which something was taken.
 */
export function merge(progress, other) {
  let taken = 0;
  for (const [id, theirs] of other) {
    const own = progress.get(id);
    const merged = own ? mergeAnswers(own, theirs) : theirs;
    progress.set(id, merged);
    if (merged !== own) taken += 1;
  }
  return taken;
}

/**
 * Two records of one question. Gives `own` itself if `theirs` adds nothing.
 * @param {Answers} own
 * @param {Answers} theirs
 * @returns {Answers}
 */
function mergeAnswers(own, theirs) {
  if (own.next <= 1 && theirs.next <= 1) return withPartsOf(own, theirs);
  const [ours, others] = [bestOf(own), bestOf(theirs)];
  const isBetter = others.some((run, index) => run > ours[index]);
  if (!isBetter && !continues(own, theirs)) {
    return own.next === theirs.next ? withPartsOf(own, theirs) : own;
  }
  const { next, parts } = own.next > theirs.next ? own : theirs;
  return {
    ...answersOf(next, theirs.marks, ours, others),
    ...(theirs.credit ? { credit: theirs.credit } : {}),
    ...(parts?.includes(null) ? { parts } : {}),
  };
}

/**
 * Whether their practice is ours with more answers. Each takes the next seed, and moves the marks
 * along by one unless it is an excused near miss.
 * @param {Answers} own
 * @param {Answers} theirs
 */
function continues(own, { next, marks }) {
  const since = next - own.next < MOST_MARKS ? Math.max(0, next - own.next) : 0;
  if (marks.length < MOST_MARKS) {
    return marks.startsWith(own.marks) && (marks !== own.marks || since > 0);
  }
  const shifts = since ? [...Array(since + 1).keys()] : [];
  return shifts.some((shift) => own.marks.endsWith(marks.slice(0, MOST_MARKS - shift)));
}

/**
 * Our first answers to one question, with theirs for the parts that we have not answered.
 * @param {Answers} own
 * @param {Answers} theirs Of the same seed, which they may have finished.
 * @returns {Answers}
 */
export function withPartsOf(own, theirs) {
  const ours = underWay(own);
  if (!ours) {
    const parts = own.next === theirs.next && underWay(theirs);
    return parts ? { ...own, parts } : own;
  }
  const parts = ours.map((part, index) => part ?? theirs.parts?.[index] ?? null);
  if (theirs.parts?.length !== ours.length || sumOf(parts) > FULL_CREDIT) {
    // An LMS keeps only the total of a finished question, and a question may have been edited.
    if (theirs.next <= own.next) return own;
    return creditOf(theirs) < sumOf(ours) ? finished(own, [sumOf(ours)], { seed: 0 }) : theirs;
  }
  if (!parts.includes(null)) return finished(own, parts, { seed: own.next, endless: own.next > 0 });
  return String(parts) === String(ours) ? own : { ...own, parts };
}
