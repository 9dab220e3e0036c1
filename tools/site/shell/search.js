/** @file Finds and ranks what a query means. site.js shows the results. */

/**
 * One section of prose, or one symbol.
 * @typedef {object} SearchEntry
 * @property {string} title
 * @property {string} place The page or file that holds it.
 * @property {string} address From the site's root.
 * @property {string} text Its prose, or a symbol's comment.
 * @property {string} teaches The names that its listings define.
 * @property {string} code Each word of its listings, once.
 */

/**
 * Set by search-index.js, which is loaded when the search first opens.
 * @type {SearchEntry[] | undefined}
 */
var searchIndex;

/**
 * Lower case with straight quotes and no hyphens, at the same length.
 * @param {string} text
 */
function plain(text) {
  return text
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replaceAll('-', ' ');
}

/**
 * Counts the insertions, deletions, changes and swaps between two words.
 * @param {string} from
 * @param {string} to
 */
function editDistance(from, to) {
  const rows = [Array.from({ length: to.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= from.length; i++) {
    const row = [i];
    for (let j = 1; j <= to.length; j++) {
      const isSwap =
        i > 1 && from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      row[j] = Math.min(
        rows[i - 1][j] + 1,
        row[j - 1] + 1,
        rows[i - 1][j - 1] + Number(from[i - 1] !== to[j - 1]),
        isSwap ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
    rows.push(row);
  }
  return rows[from.length][to.length];
}

/**
 * A section that defines the name comes first. Then a title counts for most.
 * @param {Pick<SearchEntry, 'title' | 'text' | 'code'>} entry In plain form.
 * @param {string[]} words
 * @param {string} topic What a name is about: "immediate" for `setImmediate`.
 * @param {boolean} isTeacher Whether it is the first section to define the name.
 */
function relevance({ title, text, code }, words, topic, isTeacher) {
  const phrase = words.join(' ');
  const isOnTopic =
    topic !== '' && title.includes(topic) && !title.includes('_');
  let score = words.length > 1 && text.includes(phrase) ? 15 : 0;
  for (const word of words) {
    const uses =
      Math.min(text.split(word).length - 1, 5) + Number(code.includes(word));
    if (uses === 0 && !title.includes(word) && !isOnTopic) return 0;
    score += uses + (title.includes(word) ? 10 : 0);
  }
  // Short names such as `fire` and `promise` are more often meant as words.
  const weight = phrase.includes('_') ? 100 : 6;
  if (isTeacher) score += 2 * weight;
  if (title === phrase) score += weight;
  if (isOnTopic) score += 10 + (30 * topic.length) / title.length;
  return score;
}

/**
 * The book teaches. An exercise, a symbol or a tool's page only uses.
 * @param {SearchEntry} entry
 * @param {string[]} words
 */
function standing({ address, title }, words) {
  const isAskedFor = title === words.join(' ') && title.includes('_');
  return isAskedFor || !address.split('#')[0].includes('/') ? 1 : 0.3;
}

class Search {
  /** @type {Map<string, number>} How often the book uses each word. */
  #uses = new Map();

  /** @param {SearchEntry[]} entries */
  constructor(entries) {
    this.entries = entries.map((entry) => ({
      entry,
      title: plain(entry.title),
      text: plain(entry.text),
      teaches: plain(entry.teaches),
      code: plain(entry.code),
    }));
    this.allText = this.entries
      .map(({ title, text, code }) => `${title} ${text} ${code}`)
      .join(' ');
    for (const word of this.allText.match(/\w+/g) ?? []) {
      this.#uses.set(word, (this.#uses.get(word) ?? 0) + 1);
    }
  }

  /**
   * Returns the word, or else what the book has that is nearest: the same
   * letters as two words, or the commonest word that is a slip or two away.
   * @param {string} word
   */
  #mend(word) {
    if (this.allText.includes(word) || word.length > 40) return [word];
    const parted = Array.from(word, (_, at) => [
      word.slice(0, at),
      word.slice(at),
    ]).find(
      (pair) =>
        pair.every((part) => part.length > 2 && this.#uses.has(part)) &&
        this.allText.includes(pair.join(' ')),
    );
    const slips = word.length < 7 ? 1 : 2;
    const near = [...this.#uses]
      .filter(([known]) => Math.abs(known.length - word.length) <= slips)
      .map(([known, uses]) => ({
        known,
        uses,
        distance: editDistance(word, known),
      }))
      .filter(({ distance }) => distance <= slips)
      .sort((a, b) => a.distance - b.distance || b.uses - a.uses);
    return parted ?? [near[0]?.known ?? word];
  }

  /**
   * Returns the entries that have every word, best first, and the words as
   * mended. Those with a quoted phrase whole, if there are any, stand alone.
   * @param {string} query
   */
  find(query) {
    const typed = plain(query)
      .replace(/\(\)|["`]|(?<!\w)'|'(?!\w)/g, ' ')
      .split(/\s+/)
      .filter(Boolean);
    const words = typed.flatMap((word) => this.#mend(word));
    const topic = plain(
      query.match(/^\s*[\w.]*[a-z]([A-Z][a-z]+)\W*$/)?.[1] ?? '',
    );
    // Chapter 0's sketch is replaced by the chapters that follow it.
    const teacher = this.entries.find(
      ({ entry, teaches }) =>
        `${teaches} `.includes(` ${words.join(' ')} `) &&
        !entry.address.startsWith('0-'),
    );
    const found = this.entries
      .map((each) => ({
        ...each,
        score:
          relevance(each, words, topic, each === teacher) *
          standing(each.entry, words),
      }))
      .filter(({ score }) => words.length > 0 && score > 0)
      .sort((a, b) => b.score - a.score);
    const phrase = plain(query).match(/"(.+)"/)?.[1];
    const exact = found.filter(
      ({ title, text }) => phrase && `${title} ${text}`.includes(phrase),
    );
    return {
      words,
      isMended: words.join(' ') !== typed.join(' '),
      entries: (exact.length > 0 ? exact : found).map(({ entry }) => entry),
    };
  }
}
