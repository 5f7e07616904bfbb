// Files into a figure, by picker, drop or paste, and out of it. None leaves the device.

import { closest } from "../figure/gestures.js";
import { figureOf } from "../lent.js";
import { tr } from "../words.js";
import { EDITABLE, onEffect, send } from "./commands.js";

const PICKER = "input[type=file][data-command]";
// The longest side of a square canvas that every browser will paint.
const MOST_PIXELS = 4096;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {HTMLElement} picker
 * @param {File[]} files
 */
async function open(picker, files) {
  const limit = Number(picker.dataset.limit);
  /** @param {string} problem */
  const refuse = (problem) => {
    figureOf(picker)?.notify(problem);
    figureOf(picker)?.part("notice").scrollIntoView({ block: "nearest" });
  };
  // By name, so that a model such as `a.uai` opens before its evidence, `a.uai.evid`.
  for (const file of files.sort((a, b) => a.name.localeCompare(b.name))) {
    if (file.size > limit)
      return refuse(tr("#1 is over the limit of #2 MB.", file.name, limit / 1e6));
    try {
      send(picker, "command", file.name, await base64Of(file));
    } catch {
      return refuse(tr("#1 could not be read. Is it a folder?", file.name));
    }
  }
}

/**
 * The picker of the figure where something happened or, outside all figures, the page's first.
 * @param {Event} event
 */
function pickerFor({ target }) {
  const picker = (figureOf(target)?.view ?? document).querySelector(PICKER);
  return /** @type {HTMLElement | null} */ (picker);
}

/**
 * @param {string} filename
 * @param {Blob} content
 */
function save(filename, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A PNG with three pixels for each of the picture's, or as many as fit.
 * @param {string} svg
 */
async function painted(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { width, height } = image;
  const side = Math.max(Math.sqrt(width * height), width / 4, height / 4);
  const scale = Math.min(3, MOST_PIXELS / side);
  const canvas = new OffscreenCanvas(Math.max(1, width * scale), Math.max(1, height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export function listenToFiles() {
  document.addEventListener("change", (event) => {
    const picker = closest(event, PICKER);
    if (!(picker instanceof HTMLInputElement)) return;
    open(picker, [...(picker.files ?? [])]);
    picker.value = ""; // So that the same file can be opened again.
  });
  document.addEventListener("dragover", (event) => {
    if (pickerFor(event) && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const picker = pickerFor(event);
    if (!picker || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(picker, [...event.dataTransfer.files]);
  });
  document.addEventListener("paste", (event) => {
    const picker = pickerFor(event);
    if (!picker || !event.clipboardData || closest(event, EDITABLE)) return;
    event.preventDefault();
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text/plain");
    open(picker, files.length ? [...files] : [new File([text], tr("Pasted text"))]);
  });
  onEffect("copy", (_, id) => {
    const box = document.getElementById(id);
    if (!(box instanceof HTMLTextAreaElement || box instanceof HTMLInputElement)) return;
    box.focus();
    box.select();
    // Unlike the Clipboard API, this works from disk, over plain HTTP and in frames.
    document.execCommand("copy");
  });
  onEffect("download", (_, { filename, text }) => {
    save(filename, new Blob([text], { type: "application/octet-stream" }));
  });
  onEffect("paint", async (_, { filename, svg }) => save(filename, await painted(svg)));
}
