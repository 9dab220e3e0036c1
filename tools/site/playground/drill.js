/** @file The drill's page. Its address names the puzzle, as `#seed=N`. */

/**
 * @typedef {object} Topic
 * @property {string} name
 * @property {string} about
 * @property {number} level
 * @property {number} asked
 * @property {number} right
 */

class Drill {
  #guess = required('#guess', HTMLTextAreaElement);
  #topic = required('#topic', HTMLSelectElement);
  #level = required('#level', HTMLSelectElement);
  /** @type {{seed: number, source: string} | undefined} */
  #puzzle;
  /** The page's own copy, for when the browser will store nothing. */
  #unstoredRecord = '';
  desk = new Desk(() => this.#mark());

  constructor() {
    const next = () => this.#ask(() => this.#choose(true));
    this.#guess.oninput = () =>
      this.desk.keep(`guess ${this.#puzzle?.seed}`, this.#guess.value);
    required('#next', HTMLElement).onclick = next;
    this.#topic.onchange = this.#level.onchange = next;
    addEventListener('popstate', () => {
      if (location.hash.startsWith('#seed=')) this.#restore();
    });
    this.#restore();
  }

  get #record() {
    return (recall('localStorage', 'drill') ?? '') + this.#unstoredRecord;
  }

  /** Shows how each topic stands, and returns a seed to ask next. */
  async #review() {
    /** @type {{seed: number, topics: Topic[]}} */
    const { seed, topics } = await this.desk.engine.call(
      'drill_next_json',
      this.#record,
      this.#topic.value,
      Number(this.#level.value),
      crypto.getRandomValues(new Uint32Array(1))[0],
    );
    if (this.#topic.length === 1) {
      this.#topic.append(...topics.map(({ name }) => new Option(name)));
    }
    required('#topics', HTMLElement).replaceChildren(
      ...topics.map(({ name, about, level, asked, right }) =>
        element(
          'tr',
          {},
          ...[name, about, `${level}`, `${right} of ${asked}`].map((text) =>
            element('td', {}, text),
          ),
        ),
      ),
    );
    return seed;
  }

  /** @param {boolean} isNewEntry In the tab's history. */
  async #choose(isNewEntry) {
    const seed = await this.#review();
    history[isNewEntry ? 'pushState' : 'replaceState'](
      null,
      '',
      `#seed=${seed}`,
    );
    return seed;
  }

  #restore() {
    const seed =
      location.hash.match(/^#seed=(.*)/)?.[1] ??
      recall('localStorage', 'drill seed');
    this.#ask(async () => {
      if (seed === null) return this.#choose(false);
      if (!/^\d+$/.test(seed) || Number(seed) >= 2 ** 32) {
        throw new Error(`A seed is a whole number below ${2 ** 32}.`);
      }
      await this.#review();
      history.replaceState(null, '', `#seed=${seed}`);
      return Number(seed);
    });
  }

  /** @param {() => Promise<number>} findSeed */
  async #ask(findSeed) {
    const place = required('#question', HTMLElement);
    this.#puzzle = undefined;
    this.#guess.disabled = true;
    place.replaceChildren();
    await this.desk.run(async () => {
      const seed = await findSeed();
      const puzzle = await this.desk.engine.call('drill_puzzle_json', seed);
      const code = new CodeView('The puzzle');
      const about = `Puzzle ${seed}: ${puzzle.topic}, level ${puzzle.level}.`;
      code.load(puzzle.source);
      code.mark(0);
      place.append(element('p', {}, `${about} ${puzzle.question}`), code.box);
      this.#puzzle = puzzle;
      this.#guess.value = recall('localStorage', `guess ${seed}`) ?? '';
      this.#guess.disabled = false;
      this.desk.keep('drill seed', String(seed));
    });
  }

  async #mark() {
    if (!this.#puzzle)
      throw new Error('There is no puzzle yet. Ask for the next.');
    const { seed, source } = this.#puzzle;
    const mark = await this.desk.engine.call(
      'drill_mark_json',
      this.#guess.value,
      seed,
    );
    if (mark.entry) {
      this.#note(seed, mark.entry);
      await this.#review();
      await this.desk.playProgram(source, '', mark);
    }
    this.desk.mark(mark.result === 'right', mark.text);
  }

  /**
   * Only the first try at a puzzle counts: it shows the answer.
   * @param {number} seed
   * @param {string} entry
   */
  #note(seed, entry) {
    if (recall('localStorage', `tried ${seed}`) !== null) return;
    const line = `${entry.trimEnd()}\n`;
    if (this.desk.keep('drill', this.#record + line)) this.#unstoredRecord = '';
    else this.#unstoredRecord += line;
    remember('localStorage', `tried ${seed}`, '');
  }
}
