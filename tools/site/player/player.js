/** @file Plays a recording: a choice of order, and a position in that order. */

const MS_PER_STEP = 1400;

/** Timeouts of one delay share a list from this chapter on. */
const TIMER_LISTS_CHAPTER = 11;

class Player {
  index = 0;
  /** @type {number | undefined} */
  #interval;
  /** @type {Scene | undefined} */
  #scene;
  #loop = new LoopSource(false);
  /** Until then, nothing gives the output away. */
  #hasSeenAnEnd = false;

  #program = new CodeView('The program');
  #library = new CodeView('The loop’s own code');
  #output = new OutputView((step) => this.goTo(step));
  #decides = element('p', { className: 'decides' });
  #why = element('p', {
    className: 'why',
    ariaLive: 'polite',
    ariaAtomic: 'true',
  });
  #position = element('span', { className: 'position' });
  #picture = element('div', { className: 'scene' });
  #notes = element('ul', { className: 'notes' });
  #libraryTitle = element('summary', {});
  #libraryPane = element(
    'details',
    { className: 'library', ontoggle: () => this.#showLibrary() },
    this.#libraryTitle,
    this.#library.box,
  );
  #slider = element('input', {
    type: 'range',
    ariaLabel: 'Step',
    autocomplete: 'off',
    oninput: () => this.goTo(this.#slider.valueAsNumber),
  });
  #back = this.#button('back', '← Back', () => this.goTo(this.index - 1));
  #forward = this.#button('forward', 'Step →', () => this.goTo(this.index + 1));
  #leap = this.#button('leap', 'Next print', () => this.goTo(this.#nextStop()));
  #play = this.#button('play', 'Play', () => this.#togglePlaying());

  /**
   * @param {HTMLElement} figure Takes the player, after its caption.
   * @param {Recording} recording
   * @param {(place: string) => void} [onMove] Hears what resume() takes.
   */
  constructor(figure, recording, onMove) {
    this.recording = recording;
    this.order = recording.orders[0];
    this.onMove = onMove;
    this.chapter = Number(figure.dataset.chapter ?? Infinity);
    this.#libraryPane.open = 'showsLoop' in figure.dataset;
    this.choices = recording.orders.map(({ number }, index) =>
      this.#button(
        '',
        `${recording.host === 'c' ? 'Run' : 'Order'} ${number} `,
        () => this.choose(index),
      ),
    );
    this.root = element('div', {
      className: 'live',
      tabIndex: 0,
      role: 'group',
    });
    this.root.ariaLabel = `Step through ${recording.name} with the arrow keys`;
    this.root.onkeydown = (event) => this.#onKey(event);
    this.root.append(
      this.#refusal(),
      ...(this.canPlay ? this.#panes() : [this.#program.box]),
    );
    figure.insertBefore(this.root, figure.querySelector('.still'));
    this.#program.load(recording.source);
    if (this.canPlay) this.choose(0);
    else this.#program.mark(recording.refusal?.line ?? 0);
  }

  /** A source that could not be compiled has no steps. */
  get canPlay() {
    return this.order !== undefined && this.order.steps.length > 0;
  }

  /**
   * @param {string} className
   * @param {string} label
   * @param {() => void} onclick
   */
  #button(className, label, onclick) {
    return element('button', { type: 'button', className, onclick }, label);
  }

  /** Says on each order's button what it prints, from where it differs. */
  #labelChoices() {
    const outputs = this.recording.orders.map(({ output }) =>
      output.map(({ text }) => text.trim()),
    );
    for (const [index, own] of outputs.entries()) {
      const parting = outputs
        .filter((other) => other !== own)
        .map((other) => own.findIndex((text, line) => text !== other[line]))
        .filter((line) => line >= 0);
      const from = parting.length > 0 ? Math.min(...parting) : 0;
      const to = Math.max(from + 1, ...parting) + 1;
      const lines = own.slice(from, Math.min(to, from + MOST_ITEMS_DRAWN));
      const before = from > 0 ? '… ' : '';
      const after = from + lines.length < own.length ? ' …' : '';
      this.choices[index].append(
        element('small', {}, before + lines.join(' · ') + after),
      );
    }
  }

  #refusal() {
    const { refusal } = this.recording;
    if (!refusal) return '';
    const place = refusal.line > 0 ? `Line ${refusal.line}: ` : '';
    return element(
      'p',
      { className: 'refusal', role: 'alert' },
      place + refusal.message,
    );
  }

  #panes() {
    const { orders, orderCount } = this.recording;
    const more =
      orderCount > orders.length
        ? `${orders.length} of ${orderCount} orders`
        : '';
    const buttons = [this.#back, this.#forward, this.#leap, this.#play];
    return [
      orderCount > 1
        ? element(
            'div',
            { className: 'orders' },
            ...this.choices,
            more,
            this.#decides,
          )
        : '',
      element(
        'div',
        { className: 'console' },
        element(
          'div',
          { className: 'controls' },
          ...buttons,
          this.#slider,
          this.#position,
        ),
        this.#why,
      ),
      element(
        'div',
        { className: 'panes' },
        element(
          'div',
          { className: 'program' },
          this.#output.root,
          this.#program.box,
        ),
        this.#picture,
      ),
      this.#notes,
      this.#libraryPane,
    ];
  }

  /** @param {number} choice The index of an order. */
  choose(choice) {
    this.order = this.recording.orders[choice] ?? this.order;
    const { steps, decides } = this.order;
    const isBrowser =
      this.recording.host === 'browser' ||
      steps.some(({ phase }) => phase === 'task');
    this.#loop = new LoopSource(isBrowser);
    this.#scene = new Scene(
      this.order,
      this.#loop.phases(),
      !isBrowser && this.chapter >= TIMER_LISTS_CHAPTER,
      this.recording.host === 'c',
    );
    for (const [index, button] of this.choices.entries()) {
      button.ariaPressed = String(this.recording.orders[index] === this.order);
    }
    this.#decides.textContent = decides
      ? `This order comes out ${decides.replace(/\.?$/, '.')}`
      : '';
    this.#slider.max = String(steps.length - 1);
    this.#output.load(this.order);
    this.goTo(0);
  }

  /** @param {string} place */
  resume(place) {
    const [choice, step] = place.split(' ').map(Number);
    if (!this.canPlay) return;
    this.choose(choice);
    this.goTo(step);
  }

  /** @param {number} index A step, or the nearest that there is. */
  goTo(index) {
    this.pause();
    this.#show(index);
  }

  pause() {
    clearInterval(this.#interval);
    this.#interval = undefined;
    this.#play.textContent = 'Play';
  }

  get #isAtEnd() {
    return this.index === this.order.steps.length - 1;
  }

  #togglePlaying() {
    if (this.#interval !== undefined) return this.pause();
    this.#play.textContent = 'Pause';
    this.#interval = setInterval(() => this.#show(this.index + 1), MS_PER_STEP);
    this.#show(this.#isAtEnd ? 0 : this.index + 1);
  }

  /** A leap stops where timing decides something, too. */
  #stops() {
    const { steps } = this.order;
    return [...steps.keys()].filter((index) =>
      ['print', 'chance'].includes(steps[index].kind),
    );
  }

  #nextStop() {
    return this.#stops().find((index) => index > this.index) ?? Infinity;
  }

  #previousStop() {
    return this.#stops().findLast((index) => index < this.index) ?? 0;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const destinations = new Map([
      ['ArrowLeft', event.shiftKey ? this.#previousStop() : this.index - 1],
      ['ArrowRight', event.shiftKey ? this.#nextStop() : this.index + 1],
      ['Home', 0],
      ['End', Infinity],
    ]);
    const destination = destinations.get(event.key);
    if (
      destination !== undefined &&
      !(event.altKey || event.ctrlKey || event.metaKey)
    ) {
      event.preventDefault();
      this.goTo(destination);
    }
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { steps } = this.order;
    this.index = Math.max(0, Math.min(wanted, steps.length - 1));
    const step = steps[this.index];
    const refusedLine = this.#isAtEnd ? this.recording.refusal?.line : 0;
    if (this.#isAtEnd) this.pause();
    if (this.#isAtEnd && !this.#hasSeenAnEnd) this.#labelChoices();
    this.#hasSeenAnEnd ||= this.#isAtEnd;
    this.#showControls();
    this.#showWhy(step);
    this.#program.mark(refusedLine || step.line);
    this.#output.show(this.index);
    this.#picture.replaceChildren(...(this.#scene?.draw(this.index) ?? []));
    this.#showNotes();
    this.#showLibrary();
    this.onMove?.(`${this.recording.orders.indexOf(this.order)} ${this.index}`);
  }

  #showControls() {
    this.#slider.valueAsNumber = this.index;
    this.#position.textContent = `${this.index + 1} / ${this.order.steps.length}`;
    this.#back.ariaDisabled = String(this.index === 0);
    this.#forward.ariaDisabled = this.#leap.ariaDisabled = String(
      this.#isAtEnd,
    );
  }

  /**
   * A screen reader also hears what others see in the panes.
   * @param {Step} step
   */
  #showWhy(step) {
    const printed = this.#output
      .printedBy(this.index)
      .slice(0, MOST_ITEMS_DRAWN);
    const place = [`Step ${this.index + 1}`, step.phase, lineLabel(step.line)];
    const unseen = (/** @type {string} */ text) =>
      element('span', { className: 'unseen' }, text);
    this.#why.dataset.kind = step.kind;
    this.#why.replaceChildren(
      unseen(`${place.filter(Boolean).join(', ')}. `),
      step.why,
      unseen(printed.length > 0 ? ` Output: ${printed.join('; ')}` : ''),
    );
  }

  #showNotes() {
    const { notes, exitCode, truncated } = this.order;
    const texts = [
      ...notes.map(({ line, text }) =>
        line > 0 ? `Line ${line}: ${text}` : text,
      ),
      truncated
        ? 'The run went on, but the recording keeps only this much.'
        : '',
      exitCode ? `The exit code is ${exitCode}.` : '',
    ];
    const shown = this.#isAtEnd ? texts.filter(Boolean) : [];
    this.#notes.replaceChildren(
      ...shown.map((text) => element('li', {}, text)),
    );
  }

  #showLibrary() {
    const step = this.order?.steps[this.index];
    const place =
      step &&
      !this.recording.live &&
      this.#loop.placeOf(
        step,
        startOfRunning(this.order, this.index)?.queue ?? '',
      );
    this.#libraryPane.hidden = !place;
    if (!place) return;
    const { home, line } = place;
    const where = line > 0 ? `line ${line}` : 'which is not running now';
    this.#libraryTitle.textContent = `The book’s loop: ${home.file}, ${where}`;
    this.#library.load(home.code, home.firstLine);
    this.#library.mark(line);
  }
}

/**
 * Plays the recording that is in a figure, from where the reader left it in
 * this tab.
 * @param {HTMLElement} figure
 * @param {number} number Which of the page's players it is.
 */
function resumePlayer(figure, number) {
  /** @type {Recording} */
  const recording = JSON.parse(
    figure.querySelector('script')?.textContent ?? '',
  );
  const key = `player ${location.pathname} ${number} ${recording.name}`;
  const place = recall('sessionStorage', key);
  const player = new Player(figure, recording, (now) =>
    remember('sessionStorage', key, now),
  );
  if (place) player.resume(place);
  return player;
}

/**
 * Returns what a report says of a whole recording.
 * @param {Recording} recording
 */
function summaryOf({ verdict, files = [] }) {
  const read = files.length > 0 ? `\nFiles read: ${files.join(', ')}` : '';
  return element('p', { className: 'verdict' }, verdict + read);
}
