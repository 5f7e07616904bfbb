// Answers as a string of bits, and bits as text. `docs/manual/lms.md` gives the layout, and
// `exports/scorm/capacity.py` counts on these sizes.

import { isAnswers, underWay } from "../progress/record.js";

/** @typedef {import("../progress/record.js").Answers} Answers */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
export const BITS_PER_CHARACTER = 6;
const CODE_LENGTH = 5;
const [CODE, HISTORY, SEED, LONG_SEED, COUNT, PERCENT, PARTS] = [26, 2, 16, 31, 5, 7, 3];
// The marks that need no seed beside them. The next number stands for any others.
const SHORT_HISTORIES = ["", "0", "1"];

/**
 * @param {number} value
 * @param {number} width
 */
const field = (value, width) => value.toString(2).padStart(width, "0");

/** @param {string | undefined} bits */
const optional = (bits) => (bits ? `1${bits}` : "0");

/** @param {number | null | undefined} value */
const percentage = (value) => optional(typeof value === "number" ? field(value, PERCENT) : "");

/** @param {Answers} answers */
function history({ next, marks, best }) {
  const short = next === marks.length && !best ? SHORT_HISTORIES.indexOf(marks) : -1;
  if (short >= 0) return field(short, HISTORY);
  return [
    field(SHORT_HISTORIES.length, HISTORY),
    next < 2 ** SEED ? `0${field(next, SEED)}` : `1${field(next, LONG_SEED)}`,
    field(marks.length, COUNT) + marks,
    optional(best?.map((run) => field(run, COUNT)).join("")),
  ].join("");
}

/**
 * A finished question keeps its credit, and not its parts.
 * @param {string} code
 * @param {Answers} answers
 */
export function bitsOf(code, answers) {
  const parts = underWay(answers);
  return [
    field(parseInt(code, 36), CODE),
    history(answers),
    percentage(answers.credit),
    optional(parts && field(parts.length - 1, PARTS) + parts.map(percentage).join("")),
  ].join("");
}

/** @param {string} bits */
export function textOf(bits) {
  return bits.replace(/.{1,6}/g, (six) => DIGITS[parseInt(six.padEnd(BITS_PER_CHARACTER, "0"), 2)]);
}

/**
 * @param {string} text
 * @returns {Map<string, Answers>} By code. If the text has been cut short, those before the cut.
 */
export function answersIn(text) {
  const bits = text.replace(/./g, (digit) => field(DIGITS.indexOf(digit), BITS_PER_CHARACTER));
  let place = 0;
  /** @param {number} width */
  const take = (width) => {
    place += width;
    return bits.slice(place - width, place);
  };
  /** @param {number} width */
  const read = (width) => parseInt(take(width), 2);
  const readPercentage = () => (read(1) ? read(PERCENT) : null);

  const found = new Map();
  while (place + CODE < bits.length) {
    const code = read(CODE).toString(36).padStart(CODE_LENGTH, "0");
    const marks = SHORT_HISTORIES[read(HISTORY)];
    /** @type {Answers} */
    const answers =
      marks === undefined
        ? { next: read(read(1) ? LONG_SEED : SEED), marks: take(read(COUNT)) }
        : { next: marks.length, marks };
    if (marks === undefined && read(1)) answers.best = [read(COUNT), read(COUNT)];
    const credit = readPercentage();
    if (credit) answers.credit = credit;
    if (read(1)) answers.parts = Array.from({ length: read(PARTS) + 1 }, readPercentage);
    if (place <= bits.length && isAnswers(answers)) found.set(code, answers);
  }
  return found;
}
