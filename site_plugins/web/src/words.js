// Marks the words that a reader sees, and gives them in the page's language, as `kit/words.py`
// does. A page that is not in English carries its words, so call these when the words are shown.

/**
 * @typedef {object} Language As in `kit/language.py`.
 * @property {string} code
 * @property {string} decimal
 * @property {string} group
 * @property {string} percent
 * @property {string} plurals
 * @property {Record<string, string[]>} messages
 */

/** @type {Language} What is spoken where no page says otherwise. */
let usual = { code: "en", decimal: ".", group: ",", percent: "#%", plurals: "", messages: {} };

/** @type {WeakMap<Element, Language>} */
const parsed = new WeakMap();

/** The language of the page on show. */
export function language() {
  const source = globalThis.document?.getElementById("pgm-language");
  if (!source) return usual;
  if (!parsed.has(source)) parsed.set(source, JSON.parse(source.textContent ?? ""));
  return parsed.get(source) ?? usual;
}

/**
 * Tell a worker, which has no page, the page's language.
 * @param {Language} given
 */
export function speak(given) {
  usual = given;
}

/**
 * A message as plain text, with the slots `#1` to `#9` filled.
 * @param {string} message
 * @param {...(string | number)} values
 */
export function tr(message, ...values) {
  return filled(formsOf(message)?.[0] ?? message, values);
}

/**
 * The form of a message that suits `count`. To show the count, pass it as a value too.
 * @param {number} count
 * @param {string} one
 * @param {string} many
 * @param {...(string | number)} values
 */
export function trn(count, one, many, ...values) {
  const form = Number(language().plurals[Math.min(count, 100 + (count % 100))]);
  return filled(formsOf(one)?.[form] ?? (count === 1 ? one : many), values);
}

/**
 * Marks a constant, which must go through `tr` when it is shown.
 * @param {string} message
 */
export const later = (message) => message;

/**
 * A number with this many decimals, or else with up to three.
 * @param {number} value
 * @param {number} [decimals]
 */
export function number(value, decimals) {
  const { decimal, group } = language();
  // Not `toLocaleString`, whose first call takes a frame or two while the page is loading.
  const rounded = value.toFixed(decimals ?? 3);
  const [whole, ...fraction] = String(decimals === undefined ? +rounded : rounded).split(".");
  return [whole.replace(/\B(?=(\d{3})+$)/g, group), ...fraction].join(decimal);
}

/**
 * A share of one as a percentage.
 * @param {number} share
 */
export const percent = (share, decimals = 0) =>
  language().percent.replace("#", number(100 * share, decimals));

/** @param {string} message */
function formsOf(message) {
  const { messages } = language();
  return Object.hasOwn(messages, message) ? messages[message] : undefined;
}

/**
 * @param {string} template
 * @param {(string | number)[]} values
 */
function filled(template, values) {
  return template.replace(/#([1-9])/g, (slot, index) => {
    const value = values[index - 1] ?? slot;
    return typeof value === "number" ? number(value) : value;
  });
}
