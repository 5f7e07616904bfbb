// The editor of a code question. The cells' Python tests the code, and the question's own Python
// marks the report, which is the figure's `typed` answer.

import { figureOf } from "../figure/figure.js";
import { tr } from "../words.js";
import { Panel } from "./panel.js";
import { runJob } from "./running.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */

export class Exercise extends Panel {
  /** Set while Check is being pressed on the reader's behalf. */
  isReporting = false;
  /** The last answer that it knows of. */
  #typed = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    const figure = /** @type {Figure} */ (figureOf(element));
    const { start, id, needs } = figure.spec;
    super(element, `${start.key || id}@${element.dataset.exercise}`, needs);
    this.figure = figure;
  }

  /** With no draft, as in a learning platform, go on from the code that was last checked. */
  recover() {
    const { typed } = this.figure.state;
    const isNew = typed !== this.#typed;
    this.#typed = typed;
    if (!typed || !isNew || this.element.hasAttribute("data-edited")) return;
    try {
      this.box.code = JSON.parse(typed).code ?? this.box.code;
    } catch {
      return; // The question was of another kind when that answer was stored.
    }
    this.keep();
  }

  /** Its question is over. A practice question never returns, so its drafts are deleted. */
  leave() {
    if (this.isRunning) this.stop();
    if (!this.figure.element.matches(".pgm-practice")) return;
    for (const draft of [this.draft, this.beforeReset]) draft.write(undefined);
  }

  /** Run the code, and try it on the examples. */
  async run() {
    if (!this.isRunning) await this.#test(false);
  }

  /** @param {Element} button Check, which has not had its effect yet. */
  async check(button) {
    if (this.isRunning) return;
    const { typed } = await this.#test(true);
    if (!typed) return;
    this.#typed = typed;
    this.figure.change({ typed, stage: "open", marked: "" });
    this.isReporting = true;
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    this.isReporting = false;
  }

  /** @param {boolean} isScored */
  async #test(isScored) {
    const { figure } = this;
    const { module, name, needs } = figure.spec;
    const state = { module, name, state: figure.state, code: this.box.code, isScored };
    let call = "";
    this.status("starting");
    const job = Promise.resolve({ module: "exercise", name: "exercise", state, needs });
    const ending = await runJob(job, (kind, content) => {
      if (kind === "call") call = content;
      else this.receive(kind, content);
    });
    if (call && !ending.typed)
      this.receive("error", `${tr("This call did not finish:")}\n${call}\n`);
    const isMarked = isScored && ending.outcome === "done";
    this.finish(ending, isMarked ? "" : undefined);
    return ending;
  }
}
