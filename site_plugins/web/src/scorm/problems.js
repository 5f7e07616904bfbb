// What the learner is told when their work may not reach the LMS.

import { later } from "../words.js";

export const PROBLEMS = {
  noLms: later("No LMS was found, so your answers will not be kept."),
  noCredit: later("This visit is not for credit, so your answers will not be kept."),
  closed: later(
    "This attempt is complete, so new answers will not be kept. For another score, start a new attempt in your LMS.",
  ),
  tooNew: later("Your record is from a newer version of this course, so answers will not be kept."),
  superseded: later(
    "You have opened this course in another tab, so answers given here will not be kept. Continue there, or open it again from your LMS.",
  ),
  idle: later(
    "Saving is paused. Have you used this course on another device or browser since you opened it here? If so, open it again from your LMS, so as not to overwrite that work.",
  ),
  offline: later("You are offline. Your latest work will go to the LMS when you reconnect."),
  refused: later("The LMS did not save your latest work. Check that you are online and signed in."),
  unconfirmed: later(
    "The LMS no longer says what it has saved. Open this course again from your LMS.",
  ),
  passInDoubt: later(
    "The LMS has not confirmed your pass. Open this course again from your LMS to send it.",
  ),
  unmarked: later("Your latest answers are not in your score yet, because Python could not start."),
};
