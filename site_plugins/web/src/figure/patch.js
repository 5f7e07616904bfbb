// The quick way to morph. Most answers change only attributes and text, and Idiomorph's search for
// each node's best match takes time that grows with the square of the number of siblings.

/**
 * @typedef {object} Rules
 * @property {(node: Node) => boolean} isKept Whether to leave a node, and all in it, as it is.
 * @property {(name: string, element: Element) => boolean} mayUpdate Whether to touch an attribute.
 */

// Elements that hold something of the reader's, and so must be moved and not made anew.
const STATEFUL = "[id], input, textarea, select, details, .pgm-scroll, :focus";

/**
 * Make each child of `shown` like the child of `drawn` in the same position, except where that
 * could lose something of the reader's. Returns whether all of `shown` is now up to date.
 * @param {ParentNode} shown
 * @param {ParentNode} drawn
 * @param {Rules} rules
 */
export function patchChildren(shown, drawn, rules) {
  const [olds, news] = [childrenOf(shown), childrenOf(drawn)];
  const linesUp = olds.length === news.length && olds.every((old, at) => isAlike(old, news[at]));
  if (!linesUp && (shown.querySelector(STATEFUL) || drawn.querySelector(STATEFUL))) return false;
  let isWhole = true;
  for (const [index, next] of news.entries()) {
    const old = olds[index];
    if (!old) shown.append(next.cloneNode(true));
    else if (!linesUp && !isAlike(old, next)) old.replaceWith(next.cloneNode(true));
    else if (!patchNode(old, next, rules)) isWhole = false;
  }
  for (const old of olds.slice(news.length)) old.remove();
  return isWhole;
}

/**
 * This is quicker than `childNodes`.
 * @param {ParentNode} parent
 */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * @param {Node & {id?: string}} a
 * @param {Node & {id?: string}} b
 */
function isAlike(a, b) {
  return a.nodeName === b.nodeName && a.id === b.id;
}

/**
 * @param {Node} old
 * @param {Node} next
 * @param {Rules} rules
 */
function patchNode(old, next, rules) {
  if (old.isEqualNode(next) || rules.isKept(old)) return true;
  if (old instanceof Element && next instanceof Element) {
    if (!patchChildren(old, next, rules)) return false;
    patchAttributes(old, next, rules);
  } else old.nodeValue = next.nodeValue;
  return true;
}

/**
 * @param {Element} old
 * @param {Element} next
 * @param {Rules} rules
 */
function patchAttributes(old, next, { mayUpdate }) {
  for (const name of next.getAttributeNames()) {
    const [was, value] = [old.getAttribute(name), next.getAttribute(name) ?? ""];
    if (was === value || !mayUpdate(name, old)) continue;
    // Only a copy of a new attribute has its namespace, as `xlink:href` needs.
    if (was === null)
      old.setAttributeNode(/** @type {Attr} */ (next.getAttributeNode(name)?.cloneNode()));
    else old.setAttribute(name, value);
  }
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && mayUpdate(name, old)) old.removeAttribute(name);
  }
}
