// Whether this tab's copy of the LMS's data is still the latest. Each launch gets a copy that cannot
// be refreshed, and the last write wins, so an old copy would overwrite newer work.
//
// Other tabs are known through the browser's storage, which the next learner may share. It holds no
// name, and a backup can be found only through the attempt's own record in the LMS.

/** @typedef {import("./session.js").Values} Values */

/** After this long with no touch, the learner may have been at another device. */
const IDLE_MINUTES = 15;

export const randomName = () => Math.random().toString(36).slice(2, 8);

/**
 * Where storage is blocked or full, another tab is no better known than another device.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} attempt */
const backupKey = (attempt) => `pgm-lms-backup:${attempt}`;

export class Tab {
  #key = `pgm-lms-latest:${location.pathname}`;
  #copy;

  /** @param {object} api Moodle keeps its copy, and this object, when only our frame reloads. */
  constructor(api) {
    /** False if this copy has been written to before. */
    this.isFresh = !(this.#key in api);
    /** @type {{name: string, touched: number, nearlyLeft?: boolean, passed?: boolean, held?: Values}} */
    const copy = Reflect.get(api, this.#key) ?? { name: randomName(), touched: Date.now() };
    Reflect.set(api, this.#key, copy);
    this.#copy = copy;
  }

  /** What the LMS is believed to hold. The copy itself also has whatever failed to arrive. */
  get held() {
    return this.#copy.held ?? {};
  }

  set held(values) {
    this.#copy.held = values;
  }

  /** Whether the copy has been given the status `passed`, which it will not send twice. */
  get hasSentPass() {
    return Boolean(this.#copy.passed);
  }

  set hasSentPass(passed) {
    this.#copy.passed = passed;
  }

  /** Stop every earlier tab from writing. */
  takeOver() {
    if (this.isFresh) withStorage((storage) => storage.setItem(this.#key, this.#copy.name));
  }

  get isSuperseded() {
    const latest = withStorage((storage) => storage.getItem(this.#key));
    return Boolean(latest) && latest !== this.#copy.name;
  }

  /** Once its page has begun to unload, Moodle sends only beacons, even if the learner stays. */
  get hearsReplies() {
    return !this.#copy.nearlyLeft;
  }

  beginToLeave() {
    this.#copy.nearlyLeft = true;
  }

  /** True from a long pause until `resume`. */
  get wasIdle() {
    return Date.now() - this.#copy.touched > IDLE_MINUTES * 60_000;
  }

  /** The learner is here. */
  touch() {
    if (!this.wasIdle) this.resume();
  }

  /** The learner has not worked anywhere else. */
  resume() {
    this.#copy.touched = Date.now();
  }

  /**
   * The `suspend_data` that a tab last had for this attempt, unless it closed with all of it saved.
   * @param {string} attempt
   */
  backup(attempt) {
    return withStorage((storage) => storage.getItem(backupKey(attempt))) ?? "";
  }

  /**
   * @param {string} attempt
   * @param {string} data
   */
  keepBackup(attempt, data) {
    withStorage((storage) => storage.setItem(backupKey(attempt), data));
  }

  /** @param {string} attempt */
  dropBackup(attempt) {
    withStorage((storage) => storage.removeItem(backupKey(attempt)));
  }
}
