// The stored form of a reader's progress. What it adds up to is decided in Python.

/**
 * @typedef {object} Answers
 * @property {number} next The first seed not yet answered in full. A fixed question has only seed 0.
 * @property {string} marks The latest first answers, oldest first: "1" right and "0" not.
 * @property {number[]} [best] The best lead and the longest run, where `marks` may not show them.
 *   A run's lead is its length less the misses before it.
 * @property {number} [credit] The percentage that the latest first answer earned, if only a part.
 * @property {(number | null)[]} [parts] The percentage of the whole that each part's first answer
 *   earned, or null if it has had none. Practice keeps them only while a question is under way.
 */
/** @typedef {Map<string, Answers>} Progress By question id. */

const FORMAT = "pgm-progress";
// Version 1 had only `next` and `marks`, from which `bestOf` then works out the rest.
export const VERSION = 2;
export const MOST_MARKS = 30;
export const FULL_CREDIT = 100;

/** @type {Answers} */
export const UNANSWERED = { next: 0, marks: "" };

/** Progress that a later release wrote, which this one must leave alone. */
export class TooNew extends Error {}

/**
 * @param {number} value
 * @param {number} most
 */
const isUpTo = (value, most) => Number.isInteger(value) && value >= 0 && value <= most;

/** @param {(number | null)[]} parts */
export const sumOf = (parts) => parts.reduce((/** @type {number} */ sum, it) => sum + (it ?? 0), 0);

/** @param {any} answers */
export function isAnswers(answers) {
  const { next, marks, best = [0, 0], credit = 0, parts = [] } = answers ?? {};
  if (typeof marks !== "string" || !Array.isArray(best) || !Array.isArray(parts)) return false;
  return (
    isUpTo(next, 2 ** 31 - 1) &&
    (next ? /^[01]+$/.test(marks) : !marks && parts.includes(null)) &&
    best.length === 2 &&
    best.every((run) => isUpTo(run, MOST_MARKS)) &&
    isUpTo(credit, FULL_CREDIT - 1) &&
    parts.every((part) => part === null || isUpTo(part, FULL_CREDIT)) &&
    sumOf(parts) <= FULL_CREDIT
  );
}

/** @param {string} text */
export function parse(text) {
  return fromDocument(JSON.parse(text));
}

/**
 * @param {any} document
 * @returns {Progress}
 */
export function fromDocument({ format, version, questions }) {
  if (format === FORMAT && version > VERSION) throw new TooNew();
  const isOurs = format === FORMAT && [1, VERSION].includes(version) && !Array.isArray(questions);
  if (!isOurs || !(questions instanceof Object) || !Object.values(questions).every(isAnswers)) {
    throw new SyntaxError("This is not a record of progress.");
  }
  return new Map(Object.entries(questions));
}

/** @param {Progress} progress */
export function documentOf(progress) {
  return { format: FORMAT, version: VERSION, questions: Object.fromEntries(progress) };
}

/**
 * The parts of the question with the seed `next`, if the reader has answered only some.
 * @param {Answers} answers
 */
export const underWay = ({ parts }) => (parts?.includes(null) ? parts : undefined);

/**
 * The percentage earned by the latest question answered in full, or else by the first so far.
 * @param {Answers} answers
 */
export function creditOf({ marks, credit, parts = [] }) {
  if (!marks) return sumOf(parts);
  return credit ?? FULL_CREDIT * Number(marks.at(-1));
}

/**
 * The best lead and the longest run in marks that begin with the reader's first answer.
 * @param {string} marks
 */
export function runsIn(marks) {
  const lengths = marks.split("0").map((run) => Math.min(run.length, MOST_MARKS));
  return [Math.max(...lengths.map((length, misses) => length - misses)), Math.max(...lengths)];
}

/**
 * The best lead and the longest run.
 * @param {Answers} answers
 */
export function bestOf({ marks, best }) {
  if (best) return best;
  const [lead, longest] = runsIn(marks);
  if (marks.length < MOST_MARKS) return [lead, longest];
  // Earlier misses may have been dropped, so all those that remain count against the run.
  return [Math.max(0, longest - marks.replaceAll("1", "").length), longest];
}

/** @param {Answers} answers */
function entryOfMarks(answers) {
  const { next, marks, best, credit, parts } = answers;
  const isPartial = next ? next === 1 && marks === "0" && credit : parts;
  if (isPartial) return [marks, 0, 0, creditOf(answers)];
  return best || marks.length >= MOST_MARKS ? [marks, ...bestOf(answers)] : marks;
}

/**
 * What the mastery rule takes: see `Marks` in `kit/progress/rule.py`.
 * @param {Progress} progress
 * @param {Iterable<string>} ids
 */
export function marksOf(progress, ids = progress.keys()) {
  const entries = [...ids].map((id) => [id, entryOfMarks(progress.get(id) ?? UNANSWERED)]);
  return JSON.stringify(Object.fromEntries(entries));
}
