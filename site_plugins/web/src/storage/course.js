// Tells this course's records from those of other courses in the same browser.

import { root } from "../site.js";
import { Store } from "./store.js";

/**
 * A course that this browser has opened from disk, where all folders share one storage.
 * @typedef {object} Known
 * @property {string} key
 * @property {string} name
 * @property {string} id From its settings, if they give one.
 * @property {string} folder Where it was last opened.
 * @property {string[]} parts Hashes of the pages and widgets that it has had.
 * @property {string[]} inherited The records that it has taken from under its bare name.
 */

const KNOWN = "pgm-courses";
const MOST_PARTS = 2000;

/** @type {Store<Known[]>} */
const store = new Store({
  version: 1,
  read: ({ courses }) => {
    /** @param {Known} it */
    const isWhole = (it) => it.key && Array.isArray(it.parts) && Array.isArray(it.inherited);
    return courses.every(isWhole) ? courses : undefined;
  },
});

/** @type {string | undefined} */
let onDisk;

/**
 * The part of a key that tells this course from others. A site keeps its address when it is
 * renamed, and a folder keeps its key when it is moved.
 */
export function courseKey() {
  const data = location.protocol === "file:" && document.querySelector("script[data-course]");
  if (!data) return root.pathname;
  onDisk ??= recognize(data.getAttribute("data-course") ?? "", JSON.parse(data.textContent ?? ""));
  return onDisk;
}

/**
 * @param {string} name
 * @param {{id?: string, parts?: string}} about
 */
function recognize(name, { id = "", parts: hashes = "" }) {
  const parts = hashes.match(/.{4}/g) ?? [];
  const folder = root.pathname;
  const courses = store.get(KNOWN) ?? [];
  const before = JSON.stringify(courses);
  const sameName = courses.filter((it) => !it.id && it.name === name);
  const fresh = { key: `${id || name}#${courses.length}`, name, id, folder, parts, inherited: [] };
  /** @type {Known} */
  const course =
    (id ? courses.find((it) => it.id === id) : mostSimilar(sameName, parts, folder)) ?? fresh;
  if (course === fresh) courses.push(course);
  course.folder = folder;
  course.parts = [...new Set([...parts, ...course.parts])].slice(0, MOST_PARTS);
  const copies = inherit(course, name);
  const isKept = copies && (JSON.stringify(courses) === before || !store.set(KNOWN, { courses }));
  if (isKept || course !== fresh) return course.key;
  // With no room for a copy, sharing the old records is better than being without them.
  for (const key of recordsOf(course.key)) store.delete(key);
  return name;
}

/**
 * The course of which this is most likely another edition: one with half of its parts in common,
 * or a third if it was in this very folder.
 * @param {Known[]} courses
 * @param {string[]} parts
 * @param {string} folder
 */
function mostSimilar(courses, parts, folder) {
  const scored = courses.map((course) => {
    const common = parts.filter((part) => course.parts.includes(part)).length;
    const share = common / Math.min(parts.length, course.parts.length);
    return { course, likeness: share * (course.folder === folder ? 3 : 2) };
  });
  const alike = scored.filter(({ likeness }) => likeness >= 1);
  return alike.sort((a, b) => b.likeness - a.likeness)[0]?.course;
}

/**
 * The first release kept records under the name alone. Nothing says which course of that name
 * they belong to, so each gets a copy, once. False if there is no room.
 * @param {Known} course
 * @param {string} name
 */
function inherit(course, name) {
  for (const key of recordsOf(name).filter((it) => !course.inherited.includes(it))) {
    const start = key.indexOf(":") + 1;
    const own = key.slice(0, start) + course.key + key.slice(start + name.length);
    if (store.text(own) === null && store.copy(key, own)) return false;
    course.inherited.push(key);
  }
  return true;
}

/**
 * Keys have the form `pgm-KIND:COURSE`, and may go on after another colon.
 * @param {string} course
 */
function recordsOf(course) {
  return store
    .keys("pgm")
    .filter((key) => `${key}:`.startsWith(`${course}:`, key.indexOf(":") + 1));
}
