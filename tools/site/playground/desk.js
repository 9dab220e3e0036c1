/**
 * @file What the playground, the drill and the exercises share: a form, and the
 * result that belongs to what is in it now.
 */

/**
 * What the engine says of a guess. practice.h has the members.
 * @typedef {object} Mark
 * @property {string} result
 * @property {string} text
 * @property {number} order
 * @property {number} line
 */

class Desk {
  engine = new Engine();
  form = required('.desk form', HTMLFormElement);
  status = required('#status', HTMLElement);
  #marking = required('#marking', HTMLElement);
  #result = required('#result', HTMLElement);
  #stop = required('#stop', HTMLButtonElement);
  /** @type {Player | undefined} */
  #player;
  #clearings = 0;

  /** @param {() => Promise<void>} onSubmit Calls the engine, and shows what came. */
  constructor(onSubmit) {
    this.form.onsubmit = async (event) => {
      event.preventDefault();
      if (await this.run(onSubmit)) this.focusOnResult();
    };
    this.form.onkeydown = (event) => {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey))
        this.form.requestSubmit();
    };
    this.form.addEventListener('input', () => this.clear());
    this.form.addEventListener('focusin', () => this.engine.prepare());
    this.#stop.onclick = () => {
      this.engine.stop('Stopped.');
      required('#run', HTMLElement).focus();
    };
    this.keep('probe', '');
  }

  /**
   * Stores a value, and warns if it cannot. Returns whether it could.
   * @param {string} key
   * @param {string} value
   */
  keep(key, value) {
    const isKept = remember('localStorage', key, value);
    required('#unsaved', HTMLElement).hidden = isKept;
    return isKept;
  }

  /** Takes away the result, and any that is on its way. */
  clear() {
    this.#clearings++;
    this.engine.stop('');
    this.#player?.pause();
    this.#result.hidden = this.#stop.hidden = true;
    this.#result.replaceChildren();
    this.#marking.replaceChildren();
    this.status.textContent = '';
  }

  /**
   * Returns whether the task came to its end.
   * @param {() => Promise<void>} task
   */
  async run(task) {
    this.clear();
    const clearings = this.#clearings;
    this.status.textContent = 'Running…';
    this.#stop.hidden = false;
    const failure = await task().catch((/** @type {Error} */ error) => error);
    if (clearings !== this.#clearings) return false;
    this.status.textContent = failure?.message ?? '';
    this.#stop.hidden = true;
    return !failure;
  }

  focusOnResult() {
    const first = this.#marking.hasChildNodes() ? this.#marking : this.#result;
    (this.#player?.root.isConnected ? this.#player.root : first).focus({
      preventScroll: true,
    });
    first.scrollIntoView({ block: this.#result.hidden ? 'nearest' : 'start' });
  }

  /**
   * @param {boolean} isRight
   * @param {(string | Node)[]} parts A string that is not empty is a paragraph.
   */
  mark(isRight, ...parts) {
    this.#marking.className = isRight ? 'right' : '';
    this.#marking.replaceChildren(
      ...parts
        .filter(Boolean)
        .map((part) => (part instanceof Node ? part : element('p', {}, part))),
    );
  }

  /**
   * @param {Recording} recording
   * @param {(place: string) => void} [onMove]
   */
  play(recording, onMove) {
    this.#result.replaceChildren(summaryOf(recording));
    this.#result.hidden = false;
    this.#player = new Player(this.#result, recording, onMove);
    this.#player.resume('0 Infinity');
    return this.#player;
  }

  /**
   * Plays a program: at the first line that a guess missed, or else at its end.
   * @param {string} source
   * @param {string} flags
   * @param {Mark} [mark]
   * @param {(place: string) => void} [onMove]
   */
  async playProgram(source, flags, mark, onMove) {
    const isNearest = (/** @type {Order} */ { number }) =>
      number === (mark?.order || 1);
    /** @type {Recording} */
    let recording = await this.engine.call('explain_json', source, flags);
    if (mark?.order && !recording.orders.some(isNearest)) {
      const only = `${flags} --order ${mark.order}`;
      recording = await this.engine.call('explain_json', source, only);
    }
    const player = this.play(recording, onMove);
    const choice = recording.orders.findIndex(isNearest);
    const step = recording.orders[choice]?.output[(mark?.line ?? 0) - 1]?.step;
    player.resume(
      `${choice} ${step !== undefined && step >= 0 ? step : Infinity}`,
    );
    return player;
  }
}

/** @type {Desk | undefined} The page's, once openDesk() has run. */
let desk;

/**
 * Runs as soon as the form has been parsed, before anyone can use it.
 * @param {string} kind
 */
function openDesk(kind) {
  const Page = { playground: Playground, drill: Drill }[kind] ?? ExercisePage;
  desk = new Page().desk;
}
