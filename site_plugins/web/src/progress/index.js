// Records each first answer, and hands the record to the figures that show it.

import { allFigures, figureOf } from "../figure/figure.js";
import { isShared } from "../storage/store.js";
import { Device } from "./device.js";
import { Lms } from "./lms.js";
import { nextQuestion, restart, showQuestion, showScore } from "./questions.js";
import { withChance } from "./recording.js";
import { Replies } from "./replies.js";
import { showStanding, standingShown } from "./standings.js";
import { listenToTools, say } from "./tools.js";

/** @typedef {Device | Lms} Backend Where progress is kept. */
/** @typedef {import("../figure/figure.js").Figure} Figure */

/** @type {Backend} */
let backend;
/** @type {Replies} */
let replies;

/** @param {Figure} figure */
const isQuestion = ({ element }) =>
  element.matches(".pgm-question, .pgm-prediction, .pgm-practice");

/** @param {Figure} figure */
const isStanding = (figure) => figure.parameters("Progress").length > 0;

/** @param {EventTarget | null} target */
function questionAt(target) {
  const figure = figureOf(target);
  return figure && isQuestion(figure) ? figure : undefined;
}

function refresh() {
  const progress = backend.read();
  // Each of these parses the whole record.
  const { problem, status } = backend;
  for (const figure of allFigures()) {
    if (isStanding(figure)) showStanding(figure, progress, replies.isMarkingOthers);
    if (isQuestion(figure)) showQuestion(figure, progress, problem);
  }
  for (const quiz of document.querySelectorAll(".pgm-quiz")) showScore(quiz, progress);
  for (const tools of document.querySelectorAll(".pgm-keeping")) say(tools, status);
}

function onPage() {
  const progress = backend.read();
  const questions = allFigures().filter(isQuestion);
  for (const figure of questions) replies.restore(figure, progress.has(figure.spec.start.key));
  replies.markOthers(questions.map(({ spec }) => spec.start.key)).then(refresh);
  refresh();
}

/** @param {Event} event */
function onVerdict(event) {
  const figure = questionAt(event.target);
  if (!figure) return;
  const { start } = figure.spec;
  const verdict = withChance(/** @type {CustomEvent} */ (event).detail, start);
  if (replies.marked(figure, verdict)) backend.record(start.key, verdict);
  else restart(figure, Number(start.seed));
  refresh();
}

/**
 * Runs before the button has its effect.
 * @param {Event} event
 */
function onClick({ target }) {
  const button = /** @type {Element} */ (target).closest(".pgm-primary");
  const figure = questionAt(button);
  if (!button || !figure) return;
  const id = figure.spec.start.key;
  const changes = JSON.parse(button.getAttribute("data-set") ?? "{}");
  if ("seed" in changes) {
    replies.forget(id);
    nextQuestion(figure, button, backend.read().get(id)?.next);
  } else if (changes.stage === "checked" && !figure.live) replies.hold(figure, changes);
}

export function listenToProgress() {
  backend = isShared() ? new Lms(refresh) : new Device(refresh);
  replies = new Replies(backend);
  if (backend instanceof Device) listenToTools(backend, refresh);
  document.addEventListener("pgm:page", onPage);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  document.addEventListener("pgm:verdict", onVerdict);
  document.addEventListener("pgm:shown", ({ target }) => {
    const figure = figureOf(target);
    if (figure && isStanding(figure)) standingShown(figure);
    if (!figure || !isQuestion(figure)) return;
    replies.shown(figure);
    showQuestion(figure, backend.read(), backend.problem);
  });
  document.addEventListener("click", onClick, true);
}
