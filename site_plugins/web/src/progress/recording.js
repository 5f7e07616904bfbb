// Adds an answer to a record of progress. No first answer is ever replaced.

import {
  bestOf,
  creditOf,
  FULL_CREDIT,
  MOST_MARKS,
  runsIn,
  sumOf,
  UNANSWERED,
  underWay,
} from "./record.js";

/** @typedef {import("./record.js").Answers} Answers */
/** @typedef {import("./record.js").Progress} Progress */
/**
 * @typedef {object} Part
 * @property {number} weight
 * @property {number | null} score From 0 to 1, or null if it has not been marked.
 * @property {string} answer The reader's answer, in words.
 * @property {string} solution The right response, in words.
 */
/**
 * What a question emits whenever it shows a mark, whichever try it is. The page adds `chance`,
 * which is that of guessing it.
 * @typedef {Omit<Part, "weight"> & {seed: number, endless?: boolean, parts?: Part[], chance?: number}} Verdict
 */

// After seed 0, each reader goes on from a seed of their own: `READER_SEEDS` in `seeds.py`.
const READER_SEEDS = { from: 1000, count: 40_000 };
// Excusing near misses at most doubles a guesser's chance, which `luck.full_run` allows for.
const HARD_TO_GUESS = 0.1;

/**
 * @param {Verdict} verdict
 * @returns {Part[]}
 */
export const partsOf = (verdict) => verdict.parts ?? [{ ...verdict, weight: 1 }];

/**
 * A question's verdict, with the chance of guessing that its figure's `start` state holds.
 * @param {any} verdict
 * @param {Record<string, string>} start
 * @returns {Verdict}
 */
export const withChance = (verdict, start) => ({ ...verdict, chance: Number(start.chance || 1) });

/**
 * What each part is worth, in whole percentages that add up to 100.
 * @param {Part[]} parts
 */
export function worthOf(parts) {
  const weights = parts.map(({ weight }) => weight);
  /** @param {number} end */
  const upTo = (end) => Math.round((FULL_CREDIT * sumOf(weights.slice(0, end))) / sumOf(weights));
  return weights.map((_, index) => upTo(index + 1) - upTo(index));
}

/**
 * Rounding never makes a flawed answer right.
 * @param {number} score
 * @param {number} worth
 */
const earned = (score, worth) =>
  score >= 1 ? worth : Math.max(0, Math.min(worth - 1, Math.round(score * worth)));

/**
 * Record the first answer to each part.
 * @param {Progress} progress
 * @param {string} id
 * @param {Verdict} verdict
 * @returns {number[] | undefined} Which parts were new, or nothing if the record is unchanged.
 */
export function addVerdict(progress, id, verdict) {
  const before = progress.get(id) ?? UNANSWERED;
  if (verdict.seed < before.next) return undefined;
  const earlier = (verdict.seed === before.next && underWay(before)) || [];
  const worth = worthOf(partsOf(verdict));
  /** @type {number[]} */
  const fresh = [];
  const parts = partsOf(verdict).map(({ score }, index) => {
    const first = earlier[index] ?? null;
    // The question may have been given other weights since.
    if (first !== null) return Math.min(first, worth[index]);
    if (score === null) return null;
    fresh.push(index);
    return earned(score, worth[index]);
  });
  if (!parts.includes(null)) progress.set(id, finished(before, parts, verdict));
  else if (!fresh.length) return undefined;
  else progress.set(id, { ...before, next: before.next && verdict.seed, parts });
  return fresh;
}

/**
 * The record once every part of a question has been answered.
 * @param {Answers} before
 * @param {(number | null)[]} parts
 * @param {Pick<Verdict, "seed" | "endless" | "chance">} verdict
 * @returns {Answers}
 */
export function finished(before, parts, { seed, endless, chance = 1 }) {
  const credit = sumOf(parts);
  const isPartial = credit > 0 && credit < FULL_CREDIT;
  // A long question has many places to slip, so one near miss does not end a run.
  const isNearMiss = isPartial && credit > FULL_CREDIT / 2 && chance <= HARD_TO_GUESS;
  const isExcused = isNearMiss && before.marks && creditOf(before) === FULL_CREDIT;
  const marks = before.marks + (isExcused ? "" : Number(credit === FULL_CREDIT));
  const [lead, longest] = runsIn(marks);
  const now = [marks.length > MOST_MARKS || isExcused ? 0 : lead, longest];
  const own = READER_SEEDS.from + Math.floor(Math.random() * READER_SEEDS.count);
  return {
    ...answersOf(endless && seed < READER_SEEDS.from ? own : seed + 1, marks, bestOf(before), now),
    ...(isPartial ? { credit } : {}),
    ...(parts.length > 1 && !endless ? { parts } : {}),
  };
}

/**
 * A record with the latest of `all` the marks, and with the best runs if those do not show them.
 * @param {number} next
 * @param {string} all
 * @param {number[][]} bests Pairs of a lead and a run's length.
 * @returns {Answers}
 */
export function answersOf(next, all, ...bests) {
  const best = [0, 1].map((index) => Math.max(...bests.map((pair) => pair[index])));
  const marks = all.slice(-MOST_MARKS);
  const isShown = marks.length < MOST_MARKS && String(runsIn(marks)) === String(best);
  return isShown ? { next, marks } : { next, marks, best };
}
