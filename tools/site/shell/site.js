/** @file The theme switch and the search. The text needs neither. */

const MOST_RESULTS = 30;
const siteRoot = document.documentElement.dataset.root ?? '';

/** @type {Search | undefined} Made once its index has loaded. */
let search;

/** @param {string} theme Or '' for the system's. */
function applyTheme(theme) {
  document.documentElement.style.colorScheme = theme;
}

function switchTheme() {
  const chosen = document.documentElement.style.colorScheme;
  const isDark = chosen
    ? chosen === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  const theme = isDark ? 'light' : 'dark';
  applyTheme(theme);
  remember('localStorage', 'theme', theme);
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
  if (!search) return;
  const { words, isMended, entries } = search.find(query);
  const mended = isMended ? ` for “${words.join(' ')}”` : '';
  const more =
    entries.length > MOST_RESULTS ? `; the best ${MOST_RESULTS}:` : '';
  required('dialog p', HTMLElement).textContent =
    words.length > 0 ? `${entries.length} found${mended}${more}` : '';
  required('dialog ol', HTMLElement).replaceChildren(
    ...entries.slice(0, MOST_RESULTS).map((entry) => resultItem(entry, words)),
  );
}

function openSearch() {
  if (!searchIndex) {
    const src = `${siteRoot}search-index.js`;
    const onload = () => {
      search = new Search(searchIndex ?? []);
      showResults();
    };
    document.head.append(element('script', { src, onload }));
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
  if (event.key.length === 1 || event.key === 'Backspace') stops[0].focus();
  if (event.key === 'Escape') dialog.close();
  else if (event.key === 'Enter' && here === 0) stops[1]?.click();
  else if (event.key === 'ArrowDown') stops[here + 1]?.focus();
  else if (event.key === 'ArrowUp') stops[here - 1]?.focus();
  else return;
  event.preventDefault();
}

function setUpPage() {
  document.documentElement.classList.add('complete');
  const dialog = required('dialog', HTMLDialogElement);
  required('#switch-theme', HTMLElement).onclick = switchTheme;
  required('#open-search', HTMLElement).onclick = openSearch;
  required('.side nav', HTMLElement).onclick = () => {
    required('#show-menu', HTMLInputElement).checked = false;
  };
  const here = document.querySelector('.side li:has([aria-current])');
  if (here instanceof HTMLElement)
    reveal(required('.side nav', HTMLElement), here);
  dialog.oninput = showResults;
  dialog.onkeydown = onSearchKey;
  dialog.onclick = (event) => {
    if (!(event.target instanceof HTMLInputElement)) dialog.close();
  };
  document.addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof HTMLTextAreaElement;
    if (event.key === '/' && !dialog.open && !isTyping) {
      event.preventDefault();
      openSearch();
    }
  });
}

// This much runs before the first paint, so that the wrong theme never shows.
applyTheme(recall('localStorage', 'theme') ?? '');
document.addEventListener('DOMContentLoaded', setUpPage);
