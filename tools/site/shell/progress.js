/** @file A visitor's work on the exercises, and its marks in the contents. */

/**
 * @typedef {object} Work
 * @property {string} text What they have typed.
 * @property {string} [passed] The last text that passed.
 */

/**
 * @param {string} name An exercise's.
 * @returns {Work | null}
 */
function recallWork(name) {
  return JSON.parse(recall('localStorage', `work ${name}`) ?? 'null');
}

/** @param {string} name */
function stateOfWork(name) {
  const work = recallWork(name);
  return work ? (work.text === work.passed ? 'solved' : 'begun') : '';
}

/**
 * @param {Element} link
 * @param {string[]} states
 * @param {boolean} isCounted
 */
function markLink(link, states, isCounted) {
  const words = ['solved', 'begun'].flatMap((state) => {
    const count = states.filter((each) => each === state).length;
    return count === 0 ? [] : isCounted ? `${count} ${state}` : state;
  });
  link.querySelector('.progress')?.remove();
  if (words.length > 0) {
    link.append(element('small', { className: 'progress' }, words.join(', ')));
  }
}

function showProgress() {
  const names = recallKeys('work ').map((key) => key.slice('work '.length));
  for (const link of document.querySelectorAll('.side a, main li > a')) {
    const address = link.getAttribute('href') ?? '';
    const exercise = address.match(/exercises\/([^/]+)\/README/)?.[1];
    const chapter = address.match(/(?:^|\/)(\d+)(-[\w-]+)\.html(?:#\1\2)?$/);
    if (exercise) markLink(link, [stateOfWork(exercise)], false);
    else if (chapter && link.closest('.side, #contents + ul, .divider')) {
      const own = names.filter((name) => parseInt(name) === Number(chapter[1]));
      markLink(link, own.map(stateOfWork), true);
    }
  }
}

// This comes again when Back shows a page that the browser had kept.
addEventListener('pageshow', showProgress);
addEventListener('storage', showProgress);
