// Magnifies a figure until it fills the window. It is laid out in a smaller box and then scaled as a
// whole, so its text, pictures and controls keep their proportions.

// In the figure's own pixels. Demos are drawn for a lesson's column, and are cramped in less.
const NARROWEST = 600;
// Past this, scrolling is better than smaller text.
const LEAST_SCALE = 0.75;
const STEP = 0.97;
// Left free, so that a sentence may take another line without everything changing size.
const SLACK = 24;

/**
 * Lay a figure out at one scale, and give the height that is left over.
 * @param {HTMLElement} figure
 * @param {number} scale
 */
function layOut(figure, scale) {
  const [width, height] = [innerWidth / scale, innerHeight / scale];
  Object.assign(figure.style, { scale, width: `${width}px`, height: "auto" });
  figure.style.setProperty("--pgm-screen-height", `${height}px`);
  figure.style.setProperty("--pgm-spare", "0px");
  const spare = height - figure.offsetHeight;
  figure.style.height = `${height}px`;
  return spare;
}

/**
 * The largest scale at which a figure fits. Its height jumps about as its rows wrap, so bisection
 * would miss some.
 * @param {HTMLElement} figure
 * @param {number} most
 */
function largestScale(figure, most) {
  for (let scale = most; scale >= LEAST_SCALE; scale *= STEP) {
    if (layOut(figure, scale) >= SLACK) return scale;
  }
  return 0;
}

/**
 * @param {HTMLElement} figure
 * @param {number} scale
 */
function settleAt(figure, scale) {
  const spare = layOut(figure, scale || 1);
  figure.style.setProperty("--pgm-spare", `${Math.max(spare - SLACK, 0)}px`);
}

/**
 * Fill the window, with the controls above the picture or beside it, whichever makes it larger.
 * @param {HTMLElement} figure
 */
export function fit(figure) {
  const most = Math.max(innerWidth / NARROWEST, 1);
  figure.dataset.fullScreen = "above";
  const above = largestScale(figure, most);
  figure.dataset.fullScreen = "beside";
  const beside = largestScale(figure, innerWidth / (NARROWEST * 1.35));
  if (beside <= above) figure.dataset.fullScreen = "above";
  settleAt(figure, Math.max(above, beside));
}

/**
 * Make room for a figure that has grown. It does not grow back, or each step would change its size.
 * @param {HTMLElement} figure
 */
export function keepFitting(figure) {
  if (figure.scrollHeight <= figure.clientHeight + 1) return;
  const scale = Number(figure.style.scale);
  settleAt(figure, largestScale(figure, scale) || scale);
}

/** @param {HTMLElement} figure */
export function unfit(figure) {
  delete figure.dataset.fullScreen;
  for (const name of ["scale", "width", "height", "--pgm-screen-height", "--pgm-spare"])
    figure.style.removeProperty(name);
}
