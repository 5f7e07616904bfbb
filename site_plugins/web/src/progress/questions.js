// Shows on each question what the reader has done before, and keeps practice fresh.

import { figureOf } from "../figure/figure.js";
import { number, percent, tr, trn } from "../words.js";
import { creditOf, FULL_CREDIT, sumOf, underWay } from "./record.js";

/** @typedef {import("../figure/figure.js").Figure} Figure */
/** @typedef {import("./record.js").Progress} Progress */

const RECENT = 10;

/** @type {WeakMap<Figure, string>} The warning last put under each question. */
const warned = new WeakMap();

/** @param {Figure} figure */
const isPractice = ({ element }) => element.classList.contains("pgm-practice");

/**
 * @param {Figure} figure
 * @param {import("./record.js").Answers} answers
 */
function summary(figure, answers) {
  const { marks, credit } = answers;
  if (figure.element.classList.contains("pgm-prediction")) return tr("Answered");
  const parts = underWay(answers);
  if (parts) {
    const [done, share] = [parts.filter((it) => it !== null).length, sumOf(parts) / FULL_CREDIT];
    // Translators: #1 is a percentage, and #3 the number of parts that the question has.
    return trn(
      parts.length,
      "#1 after #2 of #3 part",
      "#1 after #2 of #3 parts",
      percent(share),
      done,
      parts.length,
    );
  }
  const share = credit && percent(credit / FULL_CREDIT);
  if (!isPractice(figure)) {
    if (marks[0] === "1") return `✓ ${tr("Right first time")}`;
    return share ? tr("First answer earned #1", share) : tr("First answer missed");
  }
  if (share && marks.endsWith("1")) return tr("Nearly right: the run goes on");
  if (share) return tr("Last answer earned #1", share);
  if (marks === "1") return `✓ ${tr("Last answer right")}`;
  if (marks === "0") return tr("Last answer missed");
  const recent = marks.slice(-RECENT);
  return tr("#1 of your last #2 right", recent.replaceAll("0", "").length, recent.length);
}

/**
 * @param {Figure} figure
 * @param {string} problem If there is none, an earlier warning goes, but no other notice.
 */
function warn(figure, problem) {
  const notice = figure.part("notice").firstElementChild?.textContent;
  if (problem || notice === warned.get(figure)) figure.notify(problem);
  warned.set(figure, problem);
}

/**
 * Until the fresh question is drawn, a touch on the old one must not become its answer.
 * @param {Figure} figure
 * @param {number} seed
 */
export function restart(figure, seed) {
  figure.view.inert = true;
  figure.typing = null;
  figure.change({ ...figure.spec.start, seed: String(seed) }, true);
}

/**
 * @param {Figure} figure
 * @param {Progress} progress
 * @param {string} problem Why answers will not be kept, if they will not.
 */
export function showQuestion(figure, progress, problem) {
  const { element, spec, state } = figure;
  const answers = progress.get(spec.start.key);
  const earlier = element.querySelector(".pgm-earlier");
  if (figure.settled) figure.view.inert = false;
  warn(figure, answers && state.stage !== "open" ? problem : "");
  if (!answers) {
    earlier?.remove();
    if (earlier) restart(figure, Number(spec.start.seed));
    return;
  }
  const label = earlier ?? document.createElement("span");
  label.className = "pgm-earlier";
  label.textContent = summary(figure, answers);
  element.querySelector(".pgm-kicker")?.after(label);
  const isAnswered =
    isPractice(figure) && state.stage === "open" && Number(state.seed) < answers.next;
  if (isAnswered && figure.settled && element.dataset.status !== "error") {
    restart(figure, answers.next);
  }
}

/**
 * @param {Element} quiz
 * @param {Progress} progress
 */
export function showScore(quiz, progress) {
  const figures = [...quiz.querySelectorAll(".pgm-question, .pgm-practice")];
  const answered = figures.flatMap((element) => {
    return progress.get(/** @type {Figure} */ (figureOf(element)).spec.start.key) ?? [];
  });
  const earned = number(sumOf(answered.map(creditOf)) / FULL_CREDIT);
  const left = figures.length - answered.filter(({ marks }) => marks).length;
  const text = left
    ? tr("Score: #1 out of #2, with #3 to answer.", earned, figures.length, left)
    : tr("Score: #1 out of #2.", earned, figures.length);
  const score = quiz.querySelector(".pgm-score");
  if (score && figures.length && score.textContent !== text) score.textContent = text;
}

/**
 * Aim "Another question" at the reader's next seed, and then take the keyboard to the new
 * question, which also reads it out.
 * @param {Figure} figure
 * @param {Element} button
 * @param {number | undefined} next
 */
export function nextQuestion(figure, button, next) {
  const { seed } = figure.state;
  const changes = JSON.parse(button.getAttribute("data-set") ?? "");
  if (next) button.setAttribute("data-set", JSON.stringify({ ...changes, seed: String(next) }));
  const focus = () => {
    if (figure.state.seed === seed || !figure.view.contains(document.activeElement)) return;
    const first = figure.view.querySelector("input, select, textarea, button");
    /** @type {HTMLElement | null} */ (first)?.focus({ preventScroll: true });
    figure.element.scrollIntoView({ block: "nearest" });
  };
  figure.element.addEventListener("pgm:shown", focus, { once: true });
}
