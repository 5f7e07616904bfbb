// The Embed button, which gives the HTML that puts a demo or a quiz in another site.

import { fragmentOf } from "../figure/links.js";
import { offer } from "../figure/sharing.js";
import { assetFolder, root, script } from "../site.js";
import { tr } from "../words.js";

// In pixels: the widest frame, a phone's screen, and that less an LMS's margins.
const WIDE = 720;
const PHONE = 360;
const NARROW = 344;
// The height of the line under an embed, which links to its lesson.
const CREDIT = 36;
// A demo's sentence may take another line or two, and a question's explanation several.
const ROOM_TO_GROW = { demo: 48, question: 160 };

/** The fonts get addresses of their own, or Chromium would take them from this page to reload. */
function figureStyles() {
  const sheets = [...document.styleSheets].filter(({ href }) => href?.startsWith(assetFolder.href));
  const rules = sheets.flatMap(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText));
  return rules.join("").replace(/url\("([^":]+\.woff2)"\)/g, `url("${assetFolder}$1?trial")`);
}

/**
 * A frame with nothing but `element` and the figures' styles, as on an embed page.
 * @param {Element} element
 */
function trialOf(element) {
  const frame = document.createElement("iframe");
  frame.style.cssText = "position:fixed;top:0;max-width:none;border:0;visibility:hidden";
  document.body.append(frame);
  const trial = /** @type {Document} */ (frame.contentDocument);
  trial.open();
  trial.write('<!doctype html><html class="pgm-embed pgm-js"><body style="overflow:hidden">');
  trial.close();
  trial.body.append(element.cloneNode(true));
  for (const panel of trial.querySelectorAll(".pgm-share")) panel.remove();
  for (const source of trial.querySelectorAll(".pgm-source")) source.removeAttribute("open");
  trial.head.append(Object.assign(trial.createElement("style"), { textContent: figureStyles() }));
  return { frame, trial };
}

/**
 * How tall an embed of `element` is in a wide frame, and in a phone's.
 * @param {Element} element
 */
async function heightsOf(element) {
  const { frame, trial } = trialOf(element);
  const room = CREDIT + ROOM_TO_GROW[element.matches(".pgm-demo") ? "demo" : "question"];
  const heights = [];
  for (const width of [WIDE, NARROW]) {
    frame.width = String(width);
    trial.body.getBoundingClientRect(); // Fonts are asked for only when text is laid out.
    await trial.fonts.ready;
    heights.push(trial.body.offsetHeight + room);
  }
  frame.remove();
  return heights;
}

/**
 * A height that grows as the screen narrows. An LMS that drops it falls back to the attribute.
 * @param {number} wide
 * @param {number} narrow
 */
function fluidHeight(wide, narrow) {
  if (narrow <= wide) return "";
  const slope = Math.round((100 * (narrow - wide)) / (WIDE - PHONE));
  return `;height:clamp(${wide}px,${Math.ceil(wide + (slope * WIDE) / 100)}px - ${slope}vw,${narrow}px)`;
}

/**
 * The snippet is a bare iframe and a link, because an LMS's editor removes scripts.
 * @param {import("../figure/figure.js").Figure} figure
 */
export async function offerEmbed(figure) {
  const { element, spec } = figure;
  const state = await figure.resolved();
  const quiz = element.closest("[data-quiz]");
  const changed = spec.shared.some((name) => state[name] !== spec.start[name]);
  const fragment = changed && !quiz ? fragmentOf(figure, state) : "";
  if (fragment === null) return figure.notify(tr("This is too large to embed. Reset it first."));
  const path = quiz ? `quiz/${quiz.getAttribute("data-quiz")}` : spec.id;
  const address = new URL(`${script.dataset.embeds ?? "embed/"}${path}.html${fragment}`, root).href;
  const caption = quiz ? null : element.querySelector("figcaption > strong");
  const title = (caption ?? document.querySelector("h1"))?.textContent || document.title;
  const [height, narrow] = await heightsOf(quiz ?? element);

  // In a template, the frame loads nothing.
  const snippet = document.createElement("template");
  const style = `max-width:${WIDE}px;border:0${fluidHeight(height, narrow)}`;
  snippet.innerHTML = `<iframe width="100%" style="${style}" loading="lazy" allowfullscreen></iframe><p><a></a></p>`;
  const [frame, , link] = snippet.content.querySelectorAll("*");
  Object.assign(frame, { src: address, title, height });
  Object.assign(link, { href: address, textContent: tr("Open “#1” on its own", title) });
  offer(figure, snippet.innerHTML, quiz ? tr("this quiz’s HTML") : tr("this HTML"));
}
