// The page around the figures, as Material for MkDocs and Zensical's theme make it.

/** The boxes that the theme lets scroll sideways: tables and code. */
export const THEME_SCROLLERS = ".md-typeset__scrollwrap, pre > code";

const SWAPPED = ["container", "header-topic", "skip", "announce", "tabs"];
const THEME_SCRIPTS = "/assets/javascripts/";
// In `rem`, between the header and a link's target. With more, the contents mark the section before.
const GAP = 1;

/**
 * @param {string} name
 * @param {Document} page
 */
function component(name, page = document) {
  return page.querySelector(`[data-md-component=${name}]`);
}

function isZensical() {
  return Boolean(document.querySelector("meta[name=generator][content^=zensical i]"));
}

/** Do before the first layout what the theme's script would do after it, restyling every element. */
export function markScripted() {
  document.documentElement.classList.replace("no-js", "js");
}

/** The element that is replaced when another page is shown. An embed has no theme. */
export function container() {
  return component("container") ?? document.body;
}

/** What the author wrote, if the page is one of the theme's. */
export function article(page = document) {
  return component("content", page)?.querySelector("article") ?? null;
}

/** The line at the foot of each page. */
export function footer() {
  return document.querySelector(".md-copyright");
}

/** How much of the top of the window the header covers. */
export function headerHeight() {
  return component("header")?.getBoundingClientRect().height ?? 0;
}

/** How far below the top of the window a link should put its target. */
export function headroom() {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return headerHeight() && headerHeight() + GAP * rem;
}

/** For how many frames after an arrival the theme may still jump to a fragment, as Zensical's does. */
export function framesUntilThemeRests() {
  return isZensical() ? 12 : 0;
}

/** Whether the site has turned on the theme's own way of changing pages without a reload. */
export function themeNavigates() {
  return Boolean(
    document.getElementById("__config")?.textContent?.includes('"navigation.instant"'),
  );
}

/** Whether the theme's script has run, and can be told of another page. */
export function themeIsRunning() {
  return Boolean(window.document$);
}

/** @param {URL} address */
export function isThemeScript(address) {
  return address.origin === location.origin && address.pathname.includes(THEME_SCRIPTS);
}

/** @param {() => void} listener Called for this page, and for each that takes its place. */
export function onEachPage(listener) {
  window.document$?.subscribe(listener);
}

/** The parts that stay when another page is shown. */
export function lastingParts() {
  return [document.head, component("header")].filter((part) => part !== null);
}

/** Close the menu and the search, which cover the page on a phone. */
export function uncover() {
  for (const toggle of document.querySelectorAll("input#__drawer, input#__search")) {
    if (!(toggle instanceof HTMLInputElement) || !toggle.checked) continue;
    // Zensical's search closes itself and leaves this checked, so a click would open it again.
    if (isZensical()) toggle.checked = false;
    else toggle.click();
  }
  // The search pins the page, and Material would scroll back there some time after it has closed.
  const { body } = document;
  if (!body.hasAttribute("data-md-scrolllock")) return;
  const top = -Number.parseInt(body.style.top, 10);
  body.removeAttribute("data-md-scrolllock");
  body.style.top = "";
  scrollTo({ top, behavior: "instant" });
}

/**
 * Put `next` in this page's place, once the address is its own.
 * @param {Document} next
 */
export function showPage(next) {
  document.title = next.title;
  for (const name of SWAPPED) {
    const [old, part] = [component(name), component(name, next)];
    if (!old || !part) continue;
    old.replaceWith(part);
    // Material never lets go of a few of its elements. In pieces, they hold on to nothing else.
    setTimeout(() => {
      for (const piece of old.querySelectorAll(":not(figure *)")) piece.remove();
    }, 200);
  }
  // The theme's own inline scripts, such as the one that opens a linked tab. Only a copy runs.
  for (const inert of container().querySelectorAll("script:not([type])")) {
    inert.replaceWith(document.createRange().createContextualFragment(inert.outerHTML));
  }
  window.document$?.next(document);
  window.location$?.next(new URL(location.href));
}
