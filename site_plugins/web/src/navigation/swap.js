// Fetches a page that can take this one's place without a reload, so that Python keeps running.
// The theme's instant navigation needs the site's address at build time; this site may be anywhere.

import { assetFolder, script } from "../site.js";
import { article, isThemeScript, lastingParts } from "../theme/page.js";

const CODE =
  'script:is(:not([type]), [type=""], [type=module], [type*=script i], [type=importmap])';

/** @type {{address: string, page: Promise<Document | null>} | undefined} */
let fetched;

/** @param {Element | null} tag */
function buildOf(tag) {
  return `${tag?.getAttribute("src")?.split("/").pop()} ${tag?.getAttribute("data-runtime")}`;
}

/**
 * An author's script expects a document of its own: it may wait for `load`, declare globals or
 * leave timers running. So a page that has one is always loaded, and left, in the ordinary way.
 * @param {Document} next
 * @param {string} address
 */
function canSwap(next, address) {
  const articles = [article(), article(next)];
  const sources = [...next.querySelectorAll("script[src]")].map(
    (tag) => new URL(tag.getAttribute("src") ?? "", address),
  );
  return (
    buildOf(next.querySelector("script[data-runtime]")) === buildOf(script) &&
    articles.every((text) => text && !text.querySelector(CODE)) &&
    sources.every((source) => source.href.startsWith(assetFolder.href) || isThemeScript(source))
  );
}

/**
 * Start to get the page at `url`. It gives null if the browser has to load that page itself.
 * @param {URL} url
 */
export function fetchPage(url) {
  const address = url.href.split("#")[0];
  if (fetched?.address !== address) {
    const page = fetch(address).then(async (response) => {
      if (!response.ok || response.redirected) return null;
      const next = new DOMParser().parseFromString(await response.text(), "text/html");
      return canSwap(next, address) ? next : null;
    });
    fetched = { address, page: page.catch(() => null) };
  }
  return fetched.page;
}

/**
 * As `fetchPage`, for a caller that will use the page up.
 * @param {URL} url
 */
export function takePage(url) {
  const page = fetchPage(url);
  fetched = undefined;
  return page;
}

/** Links that stay in the document must not depend on its address. */
export function pinLinks() {
  for (const part of lastingParts()) {
    for (const element of part.querySelectorAll(
      "[href]:not([rel=stylesheet], [rel=preload]), img[src]",
    )) {
      const name = element.hasAttribute("href") ? "href" : "src";
      const address = element.getAttribute(name) ?? "";
      if (!address.startsWith("#"))
        element.setAttribute(name, new URL(address, location.href).href);
    }
  }
}
