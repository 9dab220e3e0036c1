/** @file What every page's scripts share. */

/**
 * Makes an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Finds an element that the page is known to have.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 */
function required(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * Scrolls a positioned `box`, and never the page, until `inner` is in it.
 * @param {HTMLElement} box
 * @param {HTMLElement} inner
 */
function reveal(box, inner) {
  const top = inner.offsetTop - box.scrollTop;
  if (top < 0 || top + inner.offsetHeight > box.clientHeight) {
    const margin = Math.max(0, box.clientHeight - inner.offsetHeight) / 2;
    box.scrollTop = inner.offsetTop - margin;
  }
}

/** @typedef {'localStorage' | 'sessionStorage'} StorageName */

/**
 * Returns what remember() stored, or null.
 * @param {StorageName} storage
 * @param {string} key
 */
function recall(storage, key) {
  try {
    return window[storage].getItem(`loopbook-${key}`);
  } catch {
    return null;
  }
}

/**
 * Returns false if the browser forbids storage, or it is full.
 * @param {StorageName} storage
 * @param {string} key
 * @param {string} value
 */
function remember(storage, key, value) {
  try {
    window[storage].setItem(`loopbook-${key}`, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the keys in local storage that begin with `prefix`.
 * @param {string} prefix
 */
function recallKeys(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`loopbook-${prefix}`))
      .map((key) => key.slice('loopbook-'.length));
  } catch {
    return [];
  }
}

/** Paper cannot be unfolded. An exercise keeps its hints and solution shut. */
function unfoldForPrinting() {
  const folds = document.querySelectorAll(
    'main:not(.exercise) details:not([open])',
  );
  const toggle = () => folds.forEach((fold) => fold.toggleAttribute('open'));
  toggle();
  addEventListener('afterprint', toggle, { once: true });
}

document.documentElement.classList.add('scripted');
addEventListener('beforeprint', unfoldForPrinting);
