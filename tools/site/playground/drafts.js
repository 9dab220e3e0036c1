/**
 * @file The playground's form as the end of a link, and the drafts, which are
 * stored in the same form.
 */

/**
 * @typedef {object} Puzzle
 * @property {string} source
 * @property {string} host Or '' to detect it.
 * @property {boolean} assumesFiles
 * @property {string} guess
 * @property {boolean} waits Whether it waits for Run, so that one can guess.
 */

/** @param {Puzzle} puzzle */
function toFragment({ source, host, assumesFiles, guess, waits }) {
  const encode = (/** @type {string} */ text) =>
    encodeURIComponent(text.toWellFormed());
  return [
    `#code=${encode(source)}`,
    host && `host=${host}`,
    assumesFiles && 'assume-files',
    guess && `guess=${encode(guess)}`,
    waits && 'wait',
  ]
    .filter(Boolean)
    .join('&');
}

/**
 * Throws a URIError if the fragment holds a program that cannot be decoded.
 * @param {string} fragment
 * @returns {Puzzle | undefined}
 */
function fromFragment(fragment) {
  const [, code, host = '', files, guess = '', wait] =
    fragment.match(
      /^#code=([^]*?)(?:&host=(commonjs|module|browser))?(&assume-files)?(?:&guess=([^&]*))?(&wait)?$/,
    ) ?? [];
  return code === undefined
    ? undefined
    : {
        source: decodeURIComponent(code),
        host,
        assumesFiles: Boolean(files),
        guess: decodeURIComponent(guess),
        waits: Boolean(wait),
      };
}

/** A draft's key is "draft", and then the time at which it was begun. */
function newDraftKey() {
  return `draft ${Date.now()} ${Math.random().toString(36).slice(2)}`;
}

/** @param {string} key */
function recallDraft(key) {
  return fromFragment(recall('localStorage', key) ?? '');
}

/** Returns the drafts' keys, newest first. */
function listDrafts() {
  return recallKeys('draft').sort().reverse();
}

/** @param {string} key */
function describeDraft(key) {
  const time = Number(key.split(' ')[1]);
  const start = recallDraft(key)?.source.trim().replace(/\s+/g, ' ') ?? '';
  const when = new Date(time).toLocaleString(undefined, {
    dateStyle: 'short',
    timeStyle: 'short',
  });
  return `${time ? `${when}: ` : ''}${start.slice(0, 40)}`;
}
