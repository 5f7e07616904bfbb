// What a cell and a code question have in common: code that is kept, buttons, and output.

import { markScrollers } from "../figure/scrollers.js";
import { later, tr } from "../words.js";
import { CodeBox } from "./code-box.js";
import { Draft } from "./draft.js";
import { endPython, warmUp } from "./running.js";

const SAID = {
  starting: later("Starting Python…"),
  running: later("Running…"),
  done: later("Done."),
  failed: later("It ended with an error."),
  stopped: later("Stopped."),
};

/** Its element's `data-run` is one of the keys of `SAID`, once Run has been pressed. */
export class Panel {
  /**
   * @param {HTMLElement} element
   * @param {string} key The name under which edits are kept.
   * @param {string[]} needs The bundles that its code needs.
   */
  constructor(element, key, needs) {
    this.element = element;
    this.output = this.part(".pgm-output");
    this.draft = new Draft("cell", key);
    this.beforeReset = new Draft("reset", key);
    this.box = new CodeBox(this.part(".pgm-code"), () => {
      this.beforeReset.write(undefined);
      this.keep();
      warmUp(needs);
    });
    this.recall();
  }

  /** Show the code that the device holds. */
  recall() {
    this.box.code = this.draft.read() ?? this.box.original;
    this.#labelReset();
  }

  stop() {
    endPython();
  }

  /** Go back to the author's code, or from there to the reader's. */
  reset() {
    const undone = this.#undoable;
    // The reader's code is stored in its new place before it leaves the old one.
    if (undone === undefined) this.beforeReset.write(this.box.code);
    this.box.code = undone ?? this.box.original;
    this.keep();
    if (undone !== undefined) this.beforeReset.write(undefined);
    endPython(); // The reader's code may have altered the modules that the author's relies on.
    this.output.replaceChildren();
    this.status("", "");
  }

  get isRunning() {
    return ["starting", "running"].includes(this.element.dataset.run ?? "");
  }

  /**
   * Take what Python says as the code runs.
   * @param {string} kind
   * @param {string} content
   */
  receive(kind, content) {
    const { output } = this;
    if (kind === "start") {
      // Without this, the page would jump up and down again on every quick run.
      output.style.minHeight = `${output.offsetHeight}px`;
      setTimeout(() => output.style.removeProperty("min-height"), 500);
      output.replaceChildren();
      this.status("running");
    } else if (kind === "html") output.insertAdjacentHTML("beforeend", content);
    else {
      const className = `pgm-scroll pgm-output-${kind}`;
      if (output.lastElementChild?.className !== className) {
        output.append(Object.assign(document.createElement("pre"), { className }));
      }
      output.lastElementChild?.append(content);
    }
  }

  /**
   * @param {import("./running.js").Ending} ending
   * @param {string} [words]
   */
  finish({ outcome, problem }, words) {
    if (this.element.dataset.run === "starting") this.output.replaceChildren();
    if (problem) this.receive("error", problem);
    if (document.activeElement === this.button("stop")) this.button("run").focus();
    const isSilent = outcome === "done" && !this.output.firstChild;
    this.status(outcome, words ?? (isSilent ? tr("Done, with nothing to show.") : undefined));
    this.output.style.minHeight = "";
    markScrollers(this.output);
  }

  /** Store the code, and dispatch `pgm:edit`. */
  keep() {
    const { code, original } = this.box;
    const problem = this.draft.write(code === original ? undefined : code);
    const notice = this.part("[role=alert]");
    if (notice.textContent !== problem) notice.textContent = problem;
    this.#labelReset();
    this.element.dispatchEvent(new Event("pgm:edit", { bubbles: true }));
  }

  /** @param {keyof typeof SAID | ""} status */
  status(status, words = status && tr(SAID[status])) {
    this.element.dataset.run = status;
    this.part("[role=status]").textContent = words;
    this.button("run").ariaDisabled = this.isRunning ? "true" : null;
  }

  /** @param {string} action */
  button(action) {
    return this.part(`.pgm-run > [data-cell-action=${action}]`);
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.element.querySelector(selector));
  }

  /** The reader's code, between Reset and the next edit. */
  get #undoable() {
    return this.box.code === this.box.original ? this.beforeReset.read() : undefined;
  }

  #labelReset() {
    const canUndo = this.#undoable !== undefined;
    this.button("reset").textContent = canUndo ? tr("Undo reset") : tr("Reset");
    this.element.toggleAttribute("data-edited", canUndo || this.box.code !== this.box.original);
  }
}
