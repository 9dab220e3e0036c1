/**
 * @file Plays the traces that the C programs recorded. It schedules nothing:
 * every change that it shows is a row of a table in the page.
 */

/**
 * @typedef {object} TraceEvent
 * @property {number} ms
 * @property {number} turn
 * @property {string} phase
 * @property {string} kind
 * @property {string} queue
 * @property {number} number A deadline, or the limit of a wait.
 * @property {string} text
 */

/**
 * @typedef {object} Run
 * @property {string} label
 * @property {TraceEvent[]} events
 * @property {HTMLDetailsElement} table
 */

/** What is drawn for a program that ends before its first turn. */
const USUAL_PHASES = ['idle', 'prepare', 'poll', 'check', 'close', 'timers'];

/** A handle in one of these is still there after its callback has run. */
const LASTING_QUEUES = ['idle', 'prepare', 'check', 'watchers', 'wakeups'];

/** The queues that are drained first are listed first. */
const FIRST_QUEUES = ['ticks', 'microtasks', 'immediates', 'timeouts'];

const OPENING =
  'Nothing has run yet. Step with the buttons, or the ← and → keys.';

/**
 * @template Item
 * @param {Item[]} items
 */
function distinct(items) {
  return [...new Set(items)];
}

/**
 * @param {HTMLTableRowElement} row
 * @returns {TraceEvent}
 */
function readEvent(row) {
  const [ms, turn, phase, kind, queue, number, text] = Array.from(
    row.cells,
    (cell) => (cell.textContent ?? '').replace(/\n$/, ''),
  );
  return { ms: +ms, turn: +turn, phase, kind, queue, number: +number, text };
}

/**
 * A program that runs several loops, one after another, gives several runs.
 * @param {HTMLDetailsElement} table
 * @returns {Run[]}
 */
function readRuns(table) {
  /** @type {TraceEvent[][]} */
  const loops = [];
  let turn = Infinity;
  for (const row of table.querySelector('tbody')?.rows ?? []) {
    const event = readEvent(row);
    if (event.turn < turn) loops.push([]);
    loops[loops.length - 1].push(event);
    turn = event.turn;
  }
  const order = table.querySelector('summary')?.textContent ?? '';
  return loops.map((events, index) => ({
    label: loops.length > 1 ? `Run ${index + 1} of ${loops.length}` : order,
    events,
    table,
  }));
}

/** @param {TraceEvent[]} events */
function phasesOf(events) {
  const all = distinct(events.map((event) => event.phase));
  const turning = distinct(
    events.filter((event) => event.turn > 0).map((event) => event.phase),
  ).filter((phase) => phase !== 'script');
  const circle = turning.length > 0 ? turning : USUAL_PHASES;
  return { circle, outside: all.filter((phase) => !circle.includes(phase)) };
}

/** @param {TraceEvent[]} events */
function queuesOf(events) {
  const used = events.filter((e) => e.kind === 'add').map((e) => e.queue);
  return distinct([...FIRST_QUEUES.filter((q) => used.includes(q)), ...used]);
}

/**
 * Returns the `add` events of what is in a queue at the last of `past`. What
 * that event takes off is still there, so that it can be seen leaving.
 * @param {TraceEvent[]} past
 * @param {string} queue
 */
function contentsOf(past, queue) {
  /** @type {TraceEvent[]} */
  const waiting = [];
  for (const event of past.filter((e) => e.queue === queue)) {
    const index = waiting.findIndex((added) => added.text === event.text);
    const leaves = event.kind === 'remove' || !LASTING_QUEUES.includes(queue);
    if (event.kind === 'add') {
      waiting.push(event);
      waiting.sort((a, b) => a.number - b.number);
    } else if (leaves && index >= 0 && event !== past.at(-1)) {
      waiting.splice(index, 1);
    }
  }
  return waiting;
}

/** @param {TraceEvent} event */
function describePhase({ phase, turn }) {
  if (phase === 'script') return 'The program is outside the loop.';
  if (phase === 'timers') {
    return turn === 0
      ? 'Before the first turn, a timers pass looks for timers that are due.'
      : 'The timers pass reads the clock and looks for timers that are due.';
  }
  return `Turn ${turn} comes to the ${phase} phase.`;
}

/** @param {number} limit */
function describeWait(limit) {
  if (limit === 0) return 'The loop looks for events, but does not wait.';
  return `The loop waits ${limit < 0 ? 'with no limit' : `up to ${limit} ms`}.`;
}

/**
 * @param {TraceEvent} event
 * @returns {(Node | string)[]}
 */
function describe(event) {
  const name = element('code', {}, event.text);
  const due = event.number > 0 ? `, due at ${event.number} ms` : '';
  switch (event.kind) {
    case 'phase':
      return [describePhase(event)];
    case 'wait':
      return [describeWait(event.number)];
    case 'add':
      return [name, ` is added to ${event.queue}${due}.`];
    case 'run':
      return [
        name,
        event.queue === 'script' ? ' starts.' : ` runs, from ${event.queue}.`,
      ];
    case 'remove':
      return [name, ` is taken out of ${event.queue}.`];
    case 'print':
      return ['The program prints ', name, '.'];
    default:
      return [`${event.text.charAt(0).toUpperCase()}${event.text.slice(1)}.`];
  }
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

/**
 * @param {string} phase
 * @param {number} x
 * @param {number} y
 * @param {TraceEvent} now
 */
function drawPhase(phase, x, y, now) {
  const width = Math.max(68, 7.5 * phase.length + 12);
  return shape(
    'g',
    {
      class: phase === now.phase ? 'current' : '',
      transform: `translate(${x} ${y})`,
    },
    shape('rect', { x: -width / 2, y: -13, width, height: 26, rx: 13 }),
    shape('text', { y: 4.5 }, phase),
  );
}

/**
 * Draws the phases clockwise round a circle, with the clock in the middle.
 * @param {ReturnType<typeof phasesOf>} phases
 * @param {TraceEvent} now
 */
function drawLoop({ circle, outside }, now) {
  const radius = 98;
  const slice = 360 / circle.length;
  const turn = now.turn > 0 ? `turn ${now.turn}` : 'no turn yet';
  const label = `${now.phase}, ${turn}, ${now.ms} ms`;
  return shape(
    'svg',
    { viewBox: '-140 -152 280 268', role: 'img', 'aria-label': label },
    shape('circle', { class: 'track', r: radius }),
    ...circle.flatMap((phase, index) => {
      const angle = (index * slice * Math.PI) / 180;
      const transform = `rotate(${(index + 0.5) * slice}) translate(0 ${-radius})`;
      return [
        shape('path', { class: 'arrow', d: 'M-4-4L4 0L-4 4z', transform }),
        drawPhase(
          phase,
          radius * Math.sin(angle),
          -radius * Math.cos(angle),
          now,
        ),
      ];
    }),
    ...outside.map((phase, index) =>
      drawPhase(
        phase,
        -104 + (index * 208) / Math.max(outside.length - 1, 1),
        -136,
        now,
      ),
    ),
    shape('text', { class: 'clock', y: 2 }, `${now.ms} ms`),
    shape('text', { class: 'turn', y: 24 }, turn),
  );
}

/**
 * @param {TraceEvent[]} past
 * @param {string} queue
 */
function drawQueue(past, queue) {
  const now = past[past.length - 1];
  const isCurrent = now.queue === queue;
  const waiting = contentsOf(past, queue);
  const touched =
    now.kind === 'add' ? now : waiting.find((e) => e.text === now.text);
  const items = waiting.map((added) =>
    element(
      'li',
      { className: isCurrent && added === touched ? now.kind : '' },
      added.text,
      element('small', {}, added.number > 0 ? ` at ${added.number}` : ''),
    ),
  );
  return element(
    'div',
    { className: isCurrent ? 'queue current' : 'queue' },
    element('span', {}, queue),
    element('ol', {}, ...items),
  );
}

/**
 * Lines that are still to come take up their room, so that nothing jumps.
 * @param {TraceEvent[]} events
 * @param {number} step
 */
function drawOutput(events, step) {
  return events.flatMap(({ kind, text }, index) => {
    const className = index > step ? 'unprinted' : index === step ? kind : '';
    return kind === 'print' ? [element('li', { className }, text)] : [];
  });
}

/** One widget: a choice of runs, and a position in the chosen one. */
class Stepper {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.runs = Array.from(figure.querySelectorAll('details')).flatMap(
      readRuns,
    );
    this.run = this.runs[0];
    this.step = 0;
    this.slider = element('input', { type: 'range', ariaLabel: 'Step' });
    this.slider.oninput = () => this.show(this.slider.valueAsNumber);
    this.position = element('span', { className: 'position' });
    this.story = element('p', { className: 'story', ariaLive: 'polite' });
    this.scene = element('div', { className: 'scene' });
    this.output = element('ol', {});
    this.back = this.button('back', '← Back', () => this.step - 1);
    this.forward = this.button('forward', 'Step →', () => this.step + 1);
    this.leap = this.button('leap', 'To next print', () => this.nextPrint());

    const controls = [
      this.back,
      this.forward,
      this.leap,
      this.slider,
      this.position,
    ];
    const label = element('span', {}, 'output');
    figure
      .querySelector('figcaption')
      ?.after(
        this.runs.length > 1 ? this.chooser() : '',
        element('div', { className: 'controls' }, ...controls),
        this.story,
        this.scene,
        element('div', { className: 'printed' }, label, this.output),
      );
    figure.tabIndex = 0;
    figure.onkeydown = (event) => this.onKey(event);
    this.choose(0);
  }

  /**
   * @param {string} className
   * @param {string} label
   * @param {() => number} destination
   */
  button(className, label, destination) {
    const onclick = () => this.show(destination());
    return element('button', { type: 'button', className, onclick }, label);
  }

  chooser() {
    const isRace = this.runs[0].table !== this.runs[1].table;
    const options = this.runs.map(({ label }, index) =>
      element('option', {}, isRace ? `Order ${index + 1}: ${label}` : label),
    );
    const select = element('select', { ariaLabel: 'Which run' }, ...options);
    select.onchange = () => this.choose(select.selectedIndex);
    return select;
  }

  /** @param {number} index */
  choose(index) {
    this.run = this.runs[index];
    for (const { table } of this.runs) {
      table.hidden = table !== this.run.table;
      table.querySelector('summary')?.replaceChildren('The whole trace');
    }
    this.slider.max = String(this.run.events.length - 1);
    this.show(0);
  }

  nextPrint() {
    const isNext = (
      /** @type {TraceEvent} */ event,
      /** @type {number} */ index,
    ) => index > this.step && event.kind === 'print';
    const found = this.run.events.findIndex(isNext);
    return found >= 0 ? found : Infinity;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const steps = {
      ArrowLeft: this.step - 1,
      ArrowRight: this.step + 1,
      Home: 0,
      End: Infinity,
    };
    const step = new Map(Object.entries(steps)).get(event.key);
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (
      step !== undefined &&
      !isShortcut &&
      !(event.target instanceof HTMLSelectElement)
    ) {
      event.preventDefault();
      this.show(step);
    }
  }

  ending() {
    const code = this.run.table.dataset.exitCode;
    const isLast = this.run === this.runs.at(-1) && code !== '0';
    return isLast
      ? ` The program ends, with exit code ${code}.`
      : ' That is the end.';
  }

  /** @param {number} wanted */
  show(wanted) {
    const { events } = this.run;
    const last = events.length - 1;
    const step = Math.max(0, Math.min(wanted, last));
    const past = events.slice(0, step + 1);
    const queues = queuesOf(events).map((queue) => drawQueue(past, queue));
    this.step = step;
    this.slider.valueAsNumber = step;
    this.position.textContent = `${step + 1} / ${events.length}`;
    this.back.ariaDisabled = String(step === 0);
    this.forward.ariaDisabled = this.leap.ariaDisabled = String(step === last);
    const story = step === 0 ? [OPENING] : describe(events[step]);
    this.story.replaceChildren(...story, step === last ? this.ending() : '');
    this.scene.replaceChildren(
      drawLoop(phasesOf(events), events[step]),
      element('div', {}, ...queues),
    );
    this.output.replaceChildren(...drawOutput(events, step));
  }
}

for (const figure of document.querySelectorAll('figure')) {
  if (figure.classList.contains('stepper')) new Stepper(figure);
}
