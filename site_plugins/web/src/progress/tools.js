// Export, Import and Clear, under a mastery figure.

import { tr, trn } from "../words.js";
import { merge } from "./merging.js";
import { documentOf, parse, TooNew } from "./record.js";

/** @typedef {import("./device.js").Device} Device */

const MOST_BYTES = 5_000_000;

/**
 * @param {Element} tools
 * @param {string} text
 */
export function say(tools, text) {
  const status = tools.querySelector("[role=status]");
  if (status && status.textContent !== text) status.textContent = text;
}

/** @param {Device} device */
function exportFile(device) {
  const saved = { ...documentOf(device.read()), unreadable: device.setAside() };
  const link = document.createElement("a");
  link.href = `data:application/json,${encodeURIComponent(JSON.stringify(saved, null, 1))}`;
  link.download = "progress.json";
  link.click();
}

/**
 * @param {string} file
 * @param {number} taken
 * @param {number} left
 */
function imported(file, taken, left) {
  if (!taken) return tr("Nothing was imported: #1 adds nothing to your answers here.", file);
  const sentences = [
    trn(
      taken,
      "Imported your answers to #1 question.",
      "Imported your answers to #1 questions.",
      taken,
    ),
    left &&
      trn(
        left,
        "For #1 question, the answers already here were kept.",
        "For #1 questions, the answers already here were kept.",
        left,
      ),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Device} device
 * @param {File} file
 */
async function importFile(device, file) {
  try {
    if (file.size > MOST_BYTES) throw new RangeError();
    const incoming = parse(await file.text());
    const progress = device.read();
    const taken = merge(progress, incoming);
    if (taken) device.write(progress);
    return `${imported(file.name, taken, incoming.size - taken)} ${device.problem}`.trim();
  } catch (error) {
    return error instanceof TooNew
      ? tr("#1 is from a newer version of this site. Nothing has changed.", file.name)
      : tr("#1 is damaged, or not a progress file. Nothing has changed.", file.name);
  }
}

/**
 * @param {Element} tools
 * @param {boolean} asking Whether to show the two answers in place of the usual buttons.
 */
function askToClear(tools, asking) {
  const buttons = [...tools.querySelectorAll("button")];
  for (const button of buttons) {
    button.hidden = asking !== ["clear", "keep"].includes(button.dataset.progress ?? "");
  }
  buttons.findLast((button) => !button.hidden)?.focus();
}

/**
 * @param {Device} device
 * @param {() => void} refresh
 */
export function listenToTools(device, refresh) {
  /** @type {Record<string, (tools: Element) => void>} */
  const actions = {
    export: () => exportFile(device),
    import: (tools) => tools.querySelector("input")?.click(),
    ask(tools) {
      askToClear(tools, true);
      say(tools, tr("Clear all your answers in this course? This cannot be undone."));
    },
    keep(tools) {
      askToClear(tools, false);
      refresh();
    },
    clear(tools) {
      device.clear();
      actions.keep(tools);
      say(tools, tr("Your progress has been cleared."));
    },
  };
  document.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[data-progress]");
    const tools = button?.closest(".pgm-keeping");
    if (tools) actions[button?.getAttribute("data-progress") ?? ""](tools);
  });
  document.addEventListener("change", async ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const tools = input.closest(".pgm-keeping");
    if (!tools || !input.files?.length) return;
    const outcome = await importFile(device, input.files[0]);
    input.value = "";
    refresh();
    say(tools, outcome);
  });
}
