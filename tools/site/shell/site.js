/** @file The theme switch and the search. The text needs neither. */

/**
 * One section of prose, or one symbol.
 * @typedef {object} SearchEntry
 * @property {string} title
 * @property {string} place The page or file that holds it.
 * @property {string} address From the site's root.
 * @property {string} text Empty for a symbol.
 */

/**
 * Set by search-index.js, which is loaded when the search first opens.
 * @type {SearchEntry[] | undefined}
 */
var searchIndex;

const MOST_RESULTS = 30;
const siteRoot = document.documentElement.dataset.root ?? '';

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
 * Applies a theme, or with none the one that was last chosen.
 * @param {string} [theme]
 */
function applyTheme(theme) {
  try {
    if (theme) localStorage.setItem('loopbook-theme', theme);
    theme ??= localStorage.getItem('loopbook-theme') ?? '';
  } catch {
    // Storage can be forbidden. The choice then lasts for this page only.
  }
  document.documentElement.style.colorScheme = theme ?? '';
}

function switchTheme() {
  const chosen = document.documentElement.style.colorScheme;
  const isDark = chosen
    ? chosen === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  applyTheme(isDark ? 'light' : 'dark');
}

/**
 * Lower case with straight quotes, and no longer or shorter than before.
 * @param {string} text
 */
function plain(text) {
  return text.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/**
 * Returns 0 unless every word is there. A title counts for most.
 * @param {SearchEntry} entry
 * @param {string[]} words
 */
function relevance(entry, words) {
  const title = plain(entry.title);
  const text = plain(entry.text);
  const phrase = words.join(' ');
  let score = (title === phrase ? 100 : 0) + (text.includes(phrase) ? 8 : 0);
  for (const word of words) {
    const uses = Math.min(text.split(word).length - 1, 5);
    if (uses === 0 && !title.includes(word)) return 0;
    score += uses + (title.includes(word) ? 10 : 0);
  }
  return score;
}

/**
 * Returns the text around the phrase, or else the first word, marked.
 * @param {string} text
 * @param {string[]} words
 */
function excerpt(text, words) {
  const searched = plain(text);
  const found = [words.join(' '), ...words].find((w) => searched.includes(w));
  if (!found) return [text.slice(0, 140)];
  const start = searched.indexOf(found);
  const end = start + found.length;
  const from = text.lastIndexOf(' ', start - 50) + 1;
  return [
    (from > 0 ? '…' : '') + text.slice(from, start),
    element('mark', {}, text.slice(start, end)),
    text.slice(end, end + 90) + (end + 90 < text.length ? '…' : ''),
  ];
}

/**
 * @param {SearchEntry} entry
 * @param {string[]} words
 */
function resultItem(entry, words) {
  const link = element(
    'a',
    { href: siteRoot + entry.address },
    element('strong', {}, entry.title),
    element('small', {}, entry.place),
    element('div', {}, ...excerpt(entry.text, words)),
  );
  return element('li', {}, link);
}

function showResults() {
  const query = required('dialog input', HTMLInputElement).value;
  const words = plain(query).replace('()', '').split(/\s+/).filter(Boolean);
  const found = (searchIndex ?? [])
    .map((entry) => ({ entry, score: relevance(entry, words) }))
    .filter(({ score }) => words.length > 0 && score > 0)
    .sort((a, b) => b.score - a.score);
  const more = found.length > MOST_RESULTS ? `; the best ${MOST_RESULTS}:` : '';
  required('dialog p', HTMLElement).textContent =
    words.length > 0 && searchIndex ? `${found.length} found${more}` : '';
  required('dialog ol', HTMLElement).replaceChildren(
    ...found
      .slice(0, MOST_RESULTS)
      .map(({ entry }) => resultItem(entry, words)),
  );
}

function openSearch() {
  if (!searchIndex) {
    const src = `${siteRoot}search-index.js`;
    document.head.append(element('script', { src, onload: showResults }));
  }
  required('dialog', HTMLDialogElement).showModal();
  required('dialog input', HTMLInputElement).select();
}

/** @param {KeyboardEvent} event */
function onSearchKey(event) {
  const dialog = required('dialog', HTMLDialogElement);
  /** @type {HTMLElement[]} */
  const stops = Array.from(dialog.querySelectorAll('input, a'));
  const here = stops.findIndex((stop) => stop === document.activeElement);
  if (event.key === 'Escape') dialog.close();
  else if (event.key === 'Enter' && here === 0) stops[1]?.click();
  else if (event.key === 'ArrowDown') stops[here + 1]?.focus();
  else if (event.key === 'ArrowUp') stops[here - 1]?.focus();
  else return;
  event.preventDefault();
}

function setUpPage() {
  const dialog = required('dialog', HTMLDialogElement);
  required('#switch-theme', HTMLElement).onclick = switchTheme;
  required('#open-search', HTMLElement).onclick = openSearch;
  required('.side nav', HTMLElement).onclick = () => {
    required('#show-menu', HTMLInputElement).checked = false;
  };
  const side = required('.side', HTMLElement);
  const here = side.querySelector('li:has([aria-current])');
  side.scrollTop =
    (here?.getBoundingClientRect().bottom ?? 0) + 80 - innerHeight;
  dialog.oninput = showResults;
  dialog.onkeydown = onSearchKey;
  dialog.onclick = (event) => {
    if (!(event.target instanceof HTMLInputElement)) dialog.close();
  };
  document.addEventListener('keydown', (event) => {
    if (event.key === '/' && !dialog.open) {
      event.preventDefault();
      openSearch();
    }
  });
}

// This much runs before the first paint, so that the wrong theme never shows.
document.documentElement.classList.add('scripted');
applyTheme();
document.addEventListener('DOMContentLoaded', setUpPage);
