// One demo or question: its state, the changes not yet answered, and what it shows.

import { withMotion } from "../parts/motion.js";
import { answererFor } from "../python/answerers.js";
import { readAsset } from "../site.js";
import { morph } from "./morph.js";

/** @typedef {Record<string, string>} State */
/** @typedef {import("../python/python.js").Reply} Reply */
/** @typedef {{patch: (state: State) => State, press: boolean, quiet?: boolean}} Change */
/**
 * @typedef {object} Spec
 * @property {string} id
 * @property {string} module
 * @property {string} name
 * @property {string[]} needs The bundles that Python needs for it.
 * @property {State} start
 * @property {string[]} shared The parameters that a link may set.
 * @property {string[]} ownWork Those that a link leaves alone unless it names them.
 * @property {string[]} lasting Those that Reset leaves alone.
 * @property {Record<string, string>} kinds The kind of each control that this script drives.
 * @property {string} [answers] The asset that holds the answers worked out by the build.
 * @property {import("../python/prerendered.js").States} [states] All of them, if it is not live.
 */

const FIGURE = "figure[data-spec]";
// A figure that has waited this long for an answer says so.
const SLOW_MS = 150;

/** @type {WeakMap<Element, Figure>} */
const figures = new WeakMap();

/**
 * The figure that holds `target`, made on first use.
 * @param {EventTarget | null} target
 */
export function figureOf(target) {
  const element = target instanceof Element ? target.closest(FIGURE) : null;
  if (!(element instanceof HTMLElement)) return undefined;
  if (!figures.has(element)) figures.set(element, new Figure(element));
  return figures.get(element);
}

export function allFigures() {
  const elements = [...document.querySelectorAll(FIGURE)];
  return elements.map((element) => /** @type {Figure} */ (figureOf(element)));
}

/**
 * The state with the changes up to the first press, and then a patch for each further press.
 * @param {State} drawn
 * @param {Change[]} changes
 */
function stepsOf(drawn, changes) {
  const state = { ...drawn };
  const steps = [{ ...drawn }];
  for (const [index, { patch }] of changes.entries()) {
    if (changes[index - 1]?.press) steps.push({});
    const changed = patch(state);
    for (const whole of [state, steps[steps.length - 1]]) Object.assign(whole, changed);
  }
  return steps;
}

/**
 * Its element dispatches `pgm:change`, `pgm:setup`, `pgm:status`, `pgm:shown`, and whatever events
 * its widget emits. `state` is the state last drawn; `current` is the one that the reader means.
 */
export class Figure {
  /** Whether Python has imported its widget. */
  live = false;
  /** Whether it was put back as the reader left it on an earlier visit. */
  restored = false;
  /** @type {Element | null} The input being typed in, which must not be rewritten. */
  typing = null;
  /** @type {Change[]} */
  #queue = [];
  /** @type {Promise<Record<string, Reply>> | undefined} */
  #answers;
  /** @type {Promise<void> | undefined} */
  #waking;
  #working = false;
  #slowTimer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {Spec} */
    this.spec = JSON.parse(element.dataset.spec ?? "");
    this.state = this.spec.start;
    this.answerer = answererFor(this.spec);
    /** What Reset goes back to. */
    this.opening = this.spec.start;
    this.view = this.part("view");
    this.isEmbedded = Boolean(element.closest(".pgm-embed"));
  }

  /** @param {string} name */
  part(name) {
    return /** @type {HTMLElement} */ (this.element.querySelector(`.pgm-${name}`));
  }

  /** Whether every change has been answered. */
  get settled() {
    return this.#queue.length === 0;
  }

  /** The drawn state, and then the patches not yet answered. A press ends a patch. */
  get steps() {
    return stepsOf(this.state, this.#queue);
  }

  /** @returns {State} The state with every change that the reader has made, answered or not. */
  get current() {
    return Object.assign({}, ...this.steps);
  }

  /** The current state, once Python has carried out any commands, which only it understands. */
  async resolved() {
    const { current } = this;
    if (this.parameters("Action").some((name) => current[name])) await this.answered();
    return this.current;
  }

  /** Resolves once every change has been answered. */
  async answered() {
    while (!this.settled) {
      await new Promise((next) =>
        this.element.addEventListener("pgm:status", next, { once: true }),
      );
    }
  }

  /**
   * The parameters whose control is of this class.
   * @param {string} kind
   */
  parameters(kind) {
    return Object.keys(this.spec.kinds).filter((name) => this.spec.kinds[name] === kind);
  }

  /** Have Python import the widget, starting Python if need be. */
  wake() {
    const { module, name, needs } = this.spec;
    this.#waking ??= this.answerer.ask({ module, name }, needs).then(({ error }) => {
      this.live = true;
      if (this.settled) this.#status(error ? "error" : "live");
      if (error) this.notify(error);
      this.#work();
    });
    return this.#waking;
  }

  /** The answers that the build worked out, by state. */
  storedAnswers() {
    const { answers } = this.spec;
    this.#answers ??= answers
      ? readAsset(answers).then((response) => response.json())
      : Promise.resolve({});
    // They only save waiting: without them, Python answers.
    return this.#answers.catch(() => /** @type {Record<string, Reply>} */ ({}));
  }

  /**
   * Changes that arrive together are drawn once, except that every press is drawn.
   * @param {State | ((state: State) => State)} change
   */
  change(change, press = false) {
    const patch = typeof change === "function" ? change : () => change;
    this.#enqueue({ patch, press });
    this.#emit("change");
  }

  /**
   * Put another set-up in place of the reader's, as Reset and links do.
   * @param {State} patch
   */
  setUp(patch) {
    this.typing = null;
    this.#emit("setup");
    this.change(patch, true);
  }

  reset() {
    const entries = Object.entries(this.opening);
    this.setUp(Object.fromEntries(entries.filter(([name]) => !this.spec.lasting.includes(name))));
  }

  /**
   * A change that the reader did not make, and so that leaves any notice standing.
   * @param {State} patch
   */
  inform(patch) {
    this.#enqueue({ patch: () => patch, press: false, quiet: true });
  }

  /**
   * A change that the reader made on an earlier visit.
   * @param {State} patch
   */
  restore(patch) {
    this.restored = true;
    this.#enqueue({ patch: () => patch, press: true });
  }

  get notice() {
    return this.part("notice").firstElementChild?.textContent ?? "";
  }

  /** @param {string} text */
  notify(text) {
    const notice = this.part("notice").firstElementChild;
    if (notice && notice.textContent !== text) notice.textContent = text;
  }

  /** @param {Change} change */
  #enqueue(change) {
    this.#queue.push(change);
    this.#status("busy");
    this.#work();
  }

  async #work() {
    if (this.#working) return;
    this.#working = true;
    while (!this.settled) {
      const stored = this.live ? undefined : await this.#storedOrWoken();
      const count = this.#queue.findIndex(({ press }) => press) + 1 || this.#queue.length;
      const changes = this.#queue.slice(0, count);
      const state = Object.assign({}, ...stepsOf(this.state, changes));
      const key = () => JSON.stringify(Object.values(state));
      const reply = this.live ? await this.#ask(state) : stored?.[key()];
      if (!reply) break;
      this.#queue.splice(0, reply.stopped ? Infinity : count);
      const isQuiet = changes.every(({ quiet }) => quiet);
      this.#show(isQuiet ? { ...reply, notice: this.notice } : reply, state);
    }
    this.#working = false;
  }

  #storedOrWoken() {
    return Promise.race([this.storedAnswers(), this.wake()]);
  }

  /** @param {State} state */
  #ask(state) {
    const { module, name, start, needs } = this.spec;
    const request = { id: this.element.id, module, name, start, state };
    return this.answerer.ask(request, needs, this.element);
  }

  /**
   * @param {Reply} reply
   * @param {State} asked
   */
  #show(reply, asked) {
    this.#stopSlowTimer(); // A drag may keep a figure busy, though each answer is quick.
    // A command that failed or was stopped must not run again with the next change.
    const spent = Object.fromEntries(this.parameters("Action").map((name) => [name, ""]));
    this.state = reply.error ? { ...asked, ...spent } : reply.state;
    this.element.dataset.state = JSON.stringify(this.state);
    this.notify(reply.error ?? reply.notice ?? "");
    if (reply.error) {
      this.#status(this.settled ? "error" : "busy");
      return;
    }
    const isAhead = (/** @type {Element} */ input) => !this.settled || input === this.typing;
    withMotion(this.view, () => morph(this.view, reply.html, isAhead));
    this.#status(this.settled ? (this.live ? "live" : "static") : "busy");
    const sentences = [...this.view.querySelectorAll(".pgm-sentence")];
    this.part("announcer").textContent = sentences.map((said) => said.textContent).join(" ");
    for (const [name, detail] of Object.entries(reply.effects ?? {})) this.#emit(name, detail);
    this.#emit("shown");
  }

  /** @param {"static" | "busy" | "live" | "error"} status */
  #status(status) {
    const { dataset } = this.element;
    if (dataset.status !== status) dataset.status = status;
    if (status === "busy") {
      this.#slowTimer ||= setTimeout(() => Object.assign(dataset, { slow: "" }), SLOW_MS);
    } else {
      this.#stopSlowTimer();
      delete dataset.slow;
    }
    this.#emit("status");
  }

  #stopSlowTimer() {
    clearTimeout(this.#slowTimer);
    this.#slowTimer = 0;
  }

  /**
   * @param {string} name
   * @param {unknown} [detail]
   */
  #emit(name, detail) {
    this.element.dispatchEvent(new CustomEvent(`pgm:${name}`, { detail, bubbles: true }));
  }
}
