// A reader's reply to a question as stored text, such as `100:typed=3:stage=checked`.
// Several replies that are still to be marked are joined by `&`.

/** @typedef {import("../figure/figure.js").State} State */
/** @typedef {import("./recording.js").Verdict} Verdict */
/**
 * @typedef {object} Reply
 * @property {string} outcome `UNMARKED`, or the percentage that it scored.
 * @property {State} state What draws it, where that differs from how the question starts.
 */

export const UNMARKED = "?";

/**
 * Whether a reply was entered before Python could mark it.
 * @param {string | undefined} text
 */
export const isUnmarked = (text) => Boolean(text?.startsWith(UNMARKED));

/** @param {Verdict} verdict */
export const outcomeOf = ({ score }) => String(Math.floor(100 * (score ?? 0)));

/**
 * Short and plain, because an LMS has little room. A question works out `marked` again.
 * @param {string} outcome
 * @param {State} state
 * @param {State} start
 */
export function encode(outcome, state, start) {
  const changed = Object.keys(start).filter((it) => it !== "marked" && state[it] !== start[it]);
  const texts = changed.map(
    (it) => `${it}=${encodeURIComponent(state[it].replace(/\p{Cs}/gu, ""))}`,
  );
  return [outcome, ...texts].join(":");
}

/**
 * @param {string} text
 * @returns {Reply[]}
 */
export function decode(text) {
  if (!/^((\?|\d+)(:\w+=[^:&]*)*(&|$))+$/.test(text)) return [];
  try {
    return text.split("&").map((one) => {
      const [outcome, ...texts] = one.split(":");
      const entries = texts.map((it) => it.split("=").map(decodeURIComponent));
      return { outcome, state: Object.fromEntries(entries) };
    });
  } catch {
    return [];
  }
}

/**
 * The whole state of a reply. The question may have lost a parameter since.
 * @param {Reply} reply
 * @param {State} start
 * @returns {State}
 */
export function stateOf({ state }, start) {
  return Object.fromEntries(Object.keys(start).map((name) => [name, state[name] ?? start[name]]));
}
