// What differs between the ways in which a page reaches its reader.

import { setUpEmbed } from "./embed/framed.js";
import { offerEmbed } from "./embed/snippet.js";
import { actions } from "./figure/status.js";
import { keepOffline } from "./offline/offline.js";
import { script } from "./site.js";

/**
 * A figure's links are written for its lesson. Away from there they lead back, or nowhere.
 * @param {string} home The lesson's address, or nothing if it has none.
 */
function mendLinks(home) {
  for (const link of document.querySelectorAll("figure[data-spec] a[href]")) {
    const address = link.getAttribute("href") ?? "";
    if (/^(#|[a-z]+:)/i.test(address)) continue;
    const lesson = new URL(home, location.href);
    if (home) Object.assign(link, { href: new URL(address, lesson), target: "_blank" });
    else link.removeAttribute("href");
  }
}

export function listenToDelivery() {
  const { home, saves, start } = script.dataset;
  actions.embed = offerEmbed;
  // Nobody else could load an address on this disk.
  document.documentElement.classList.toggle("pgm-on-disk", location.protocol === "file:");
  if (start === "touch") setUpEmbed();
  if (saves !== undefined) keepOffline();
  if (home === undefined) return;
  for (const type of ["pgm:page", "pgm:shown"]) {
    document.addEventListener(type, () => mendLinks(home));
  }
}
