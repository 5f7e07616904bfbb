// One SCORM 1.2 session, and the rule for when the LMS is believed:
//
// The LMS holds a value if it gave it at launch, or if it accepted it and could be reached, with no
// doubtful commit since everything was last sent. After any doubt, everything is sent again.
//
// Nothing less will do. Moodle answers "true" with no network, reads back from the page's own copy,
// and posts only what differs from the last commit, even if that one failed.

import { inAscii } from "./interactions.js";

/** @typedef {Record<string, string>} Values By the names of the data model's elements. */

export const DATA = "cmi.suspend_data";
export const SCORE = "cmi.core.score.raw";
export const STATUS = "cmi.core.lesson_status";
export const PASSED = "passed";

const LONGEST_SECONDS = 9999 * 3600;
const REPLY_SECONDS = 30;
// Less than a gradebook keeps: Moodle's has five decimal places.
const NUDGE = 1e-6;

/** @param {number} seconds */
function timespan(seconds) {
  const whole = Math.floor(Math.min(seconds, LONGEST_SECONDS));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/**
 * A different value, to commit just before the real one so that the real one counts as a change.
 * It must do no harm if it is the last to arrive.
 * @param {string} name
 * @param {string} value
 */
function decoy(name, value) {
  if (/\.score\.|\.weighting/.test(name)) {
    return (+value + (+value < 100 ? NUDGE : -NUDGE)).toFixed(6);
  }
  if (name === STATUS) return "incomplete";
  if (name.endsWith(".type")) return "performance";
  if (name.endsWith(".result")) return "unanticipated";
  return `${value};`;
}

/** A device is "online" on a network that leads nowhere. Any reply will do, whatever its status. */
async function isReachable() {
  if (!navigator.onLine) return false;
  // An LMS's own app may play the package from the device.
  if (!location.protocol.startsWith("http")) return true;
  const signal = AbortSignal.timeout(REPLY_SECONDS * 1000);
  const reply = fetch(location.href, {
    method: "HEAD",
    cache: "no-store",
    redirect: "manual",
    signal,
  });
  return reply.then(Boolean, () => false);
}

export class Session {
  isSaving = false;
  isInDoubt = false;
  /** @type {import("./api.js").Api | undefined} */
  #api;
  #tab;
  #began = performance.now();
  #interactions = 0;
  /** @type {Values} What is not set again, since Open edX would publish the grade each time. */
  #sent = {};
  /** @type {Values} The part of the log that the LMS may lack. */
  #logged = {};
  /** Whether every commit has arrived since everything was last sent. */
  #arrived = Promise.resolve(true);
  #wantsPass = false;

  /**
   * @param {import("./api.js").Api | undefined} api
   * @param {import("./tab.js").Tab} tab
   */
  constructor(api, tab) {
    this.#tab = tab;
    this.#api = api;
    this.isOpen = String(this.#api?.LMSInitialize("")) === "true";
    const isReadOnly = ["review", "browse"].includes(this.#get("cmi.core.lesson_mode"));
    this.isForCredit = this.isOpen && !isReadOnly && this.#get("cmi.core.credit") !== "no-credit";
    this.atLaunch = Object.fromEntries([DATA, SCORE, STATUS].map((it) => [it, this.#get(it)]));
    if (this.isForCredit) this.#interactions = Number(this.#get("cmi.interactions._count")) || 0;
    if (tab.isFresh) tab.held = this.atLaunch;
    else this.isInDoubt = true;
  }

  /** What the LMS is believed to hold. */
  get held() {
    return this.#tab.held;
  }

  /** Whether a pass was sent and may not have arrived. Only the next launch can tell. */
  get isPassInDoubt() {
    return this.#tab.hasSentPass && this.held[STATUS] !== PASSED && !this.isSaving;
  }

  /**
   * Set values in order and commit them at once. Resolves when it is known whether they are held.
   *
   * A pass cannot be sent again, as any decoy would undo it. So it waits until the rest has arrived.
   * @param {Values} values The whole state.
   * @param {boolean} inFull Whether to send even what seems to have arrived.
   */
  async save(values, inFull = false) {
    const { [STATUS]: status, ...rest } = values;
    this.#wantsPass = status === PASSED && this.held[STATUS] !== PASSED;
    await this.#send(this.#wantsPass ? rest : values, inFull);
    const isQuiet = this.isOpen && !this.isSaving && !this.isInDoubt;
    if (isQuiet && this.#takePass()) await this.#send({ [STATUS]: PASSED }, false);
  }

  /**
   * Log an answer for the teacher's reports. An LMS need not support this, or more than ASCII.
   * @param {Values} interaction
   */
  log({ id, ...rest }) {
    const entry = `cmi.interactions.${this.#interactions}`;
    if (!this.#set(`${entry}.id`, id)) return;
    this.#interactions += 1;
    this.#logged[`${entry}.id`] = id;
    for (const [name, value] of Object.entries(rest)) {
      const taken = [value, inAscii(value)].find((text) => this.#set(`${entry}.${name}`, text));
      if (taken) this.#logged[`${entry}.${name}`] = taken;
    }
  }

  finish() {
    // A pass ends the attempt, so it must not arrive without its score.
    const hasScore = this.isOpen && this.held[SCORE] === this.#sent[SCORE];
    if (hasScore && this.#takePass()) this.#set(STATUS, PASSED);
    if (this.isOpen) this.#api?.LMSFinish("");
    this.isOpen = this.isForCredit = false;
  }

  /** True once, when there is a pass to send. */
  #takePass() {
    if (!this.#wantsPass || this.#tab.hasSentPass) return false;
    this.#tab.hasSentPass = true;
    return true;
  }

  /**
   * @param {Values} values
   * @param {boolean} inFull
   */
  async #send(values, inFull) {
    const resends = inFull || this.isInDoubt;
    if (resends) this.#forgetWhatWasSent(values);
    const logged = Object.keys(this.#logged);
    const isAccepted = this.#commit(values) && this.#tab.hearsReplies;
    const checks = [resends || this.#arrived, isAccepted && isReachable()];
    const arrived = Promise.all(checks).then((passed) => passed.every(Boolean));
    this.#arrived = arrived;
    this.isSaving = true;
    const isHeld = await arrived;
    // A later commit does not repeat a pass.
    if (isHeld && values[STATUS] === PASSED) this.#tab.held = { ...this.held, [STATUS]: PASSED };
    if (arrived !== this.#arrived) return;
    this.isSaving = false;
    this.isInDoubt = !isHeld;
    if (!isHeld) return;
    this.#tab.held = { ...this.held, ...values };
    for (const name of logged) delete this.#logged[name];
  }

  /** @param {Values} values */
  #forgetWhatWasSent(values) {
    for (const [name, value] of Object.entries({ ...this.#logged, ...values })) {
      // A completed attempt must not be reopened, even for a moment.
      if (name !== STATUS || this.held[name] !== value) this.#set(name, decoy(name, value));
    }
    this.#api?.LMSCommit("");
    this.#sent = {};
    for (const [name, value] of Object.entries(this.#logged)) this.#set(name, value);
  }

  /**
   * The time and the exit go with every commit, as requests made while a page closes may be lost.
   * @param {Values} values
   */
  #commit(values) {
    const changes = Object.entries(values).filter(([name, value]) => this.#sent[name] !== value);
    const taken = changes.map(([name, value]) => this.#set(name, value));
    Object.assign(this.#sent, values);
    this.#set("cmi.core.exit", "suspend");
    this.#set("cmi.core.session_time", timespan((performance.now() - this.#began) / 1000));
    return String(this.#api?.LMSCommit("")) === "true" && taken.every(Boolean);
  }

  /** @param {string} name */
  #get(name) {
    return this.isOpen ? String(this.#api?.LMSGetValue(name) ?? "") : "";
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    return String(this.#api?.LMSSetValue(name, value)) === "true";
  }
}
