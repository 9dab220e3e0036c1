/** @file Draws where the loop is, what is running, and what is waiting. */

const MOST_ITEMS_DRAWN = 12;

/** @param {number} line */
function lineLabel(line) {
  return line > 0 ? `line ${line}` : '';
}

/**
 * @param {string} className
 * @param {string} label
 * @param {Node[]} contents
 */
function labelledRow(className, label, ...contents) {
  const heading = element('span', { className: 'label' }, label);
  return element(
    'div',
    { className },
    heading,
    element('div', {}, ...contents),
  );
}

/**
 * @param {string} className
 * @param {string} name
 * @param {string[]} details
 */
function chip(className, name, ...details) {
  const detail = element('small', {}, details.filter(Boolean).join(', '));
  return element('li', { className }, name, ' ', detail);
}

/**
 * Returns the items, with a number after each name that a line gave twice.
 * @param {Item[]} items
 */
function tellApart(items) {
  const key = (/** @type {Item} */ { name, line }) => `${line} ${name}`;
  const namesakes = Map.groupBy(items, key);
  return items.map((item) => {
    const group = namesakes.get(key(item)) ?? [];
    return group.length > 1
      ? { ...item, name: `${item.name} #${group.indexOf(item) + 1}` }
      : item;
  });
}

/** The picture of one order. What it has room for is settled at the start. */
class Scene {
  /**
   * @param {Order} order
   * @param {string[]} phases Those of a turn, in order.
   * @param {boolean} hasTimerLists Whether timeouts of one delay share a list.
   * @param {boolean} isC A C program's recording has told its handles apart.
   */
  constructor(order, phases, hasTimerLists, isC) {
    const used = new Set(order.steps.map((step) => step.queue ?? QUEUE.SCRIPT));
    const drained = [QUEUE.TICKS, QUEUE.MICROTASKS].filter((q) => used.has(q));
    const visited = new Set(order.steps.map((step) => step.phase));
    used.delete(QUEUE.SCRIPT);
    this.order = order;
    this.items = isC ? order.items : tellApart(order.items);
    this.phases = phases;
    // A page with no loop to show has taught no phase yet.
    this.outside =
      phases.length > 0
        ? [...visited].filter((phase) => !phases.includes(phase))
        : [];
    this.queues = [
      ...new Set([
        ...drained,
        ...phases.filter((phase) => used.has(phase)),
        ...used,
      ]),
    ];
    this.hasTimerLists = hasTimerLists;
  }

  /** @param {Step} now */
  #drawLoop(now) {
    const pills = (/** @type {string[]} */ phases) =>
      phases.map((phase) =>
        element(
          'li',
          { ariaCurrent: phase === now.phase ? 'step' : null },
          phase,
        ),
      );
    const turn = now.turn > 0 ? `turn ${now.turn}` : 'no turn yet';
    return element(
      'div',
      { className: 'loop' },
      element(
        'p',
        { className: 'clock' },
        element('b', {}, `${now.ms} ms`),
        ` ${turn}`,
      ),
      element('ol', { ariaLabel: 'Outside the loop' }, ...pills(this.outside)),
      element(
        'ol',
        { className: 'turn', ariaLabel: 'Phases' },
        ...pills(this.phases),
      ),
    );
  }

  /** @param {number} index */
  #drawRunning(index) {
    const { running, stack } = this.order.steps[index];
    const name = running === null ? '' : this.order.items[running].name;
    const queue = startOfRunning(this.order, index)?.queue ?? '';
    const calls = stack.slice([name, ''].includes(stack[0]?.name) ? 1 : 0);
    const list = element(
      'ol',
      {},
      running === null
        ? ''
        : chip(
            'run',
            this.items[running].name,
            queue && queue !== QUEUE.SCRIPT ? `from ${queue}` : '',
          ),
      ...calls.map((call) =>
        chip('frame', call.name || '(no name)', lineLabel(call.line)),
      ),
    );
    return labelledRow('running', 'running', list);
  }

  /**
   * @param {Step[]} arrivals The steps that queued each item.
   * @param {Step} now
   */
  #drawItems(arrivals, now) {
    const chips = arrivals
      .filter(
        ({ item }, index) => index < MOST_ITEMS_DRAWN || item === now.item,
      )
      .map(({ item = 0, job = '', due }) => {
        const { name, line } = this.items[item];
        const className = item === now.item ? now.kind : '';
        return chip(
          className,
          name,
          lineLabel(line),
          job,
          due ? `due ${due}` : '',
          now.unreferenced?.includes(item) ? 'unreferenced' : '',
        );
      });
    const more = arrivals.length - chips.length;
    return element(
      'ol',
      {},
      ...chips,
      more > 0 ? chip('more', `and ${more} more`) : '',
    );
  }

  /**
   * The list that is being run comes first, and then the one that is due next.
   * @param {Step[]} arrivals
   * @param {Step} now
   */
  #drawTimerLists(arrivals, now) {
    const lists = [...Map.groupBy(arrivals, ({ delay }) => delay)];
    const running = this.order.steps.find(
      (step) => joinsQueue(step) && step.item === now.running,
    );
    const rank = (/** @type {Step[]} */ [first]) =>
      first.delay === running?.delay ? -1 : (first.due ?? 0);
    lists.sort(([, a], [, b]) => rank(a) - rank(b));
    const rows = lists
      .slice(0, MOST_ITEMS_DRAWN)
      .map(([delay, list]) =>
        labelledRow('timer-list', `${delay} ms`, this.#drawItems(list, now)),
      );
    const more = lists.length - rows.length;
    const remarks = [
      more > 0 && `and ${more} more lists`,
      now.expiry !== undefined &&
        `The loop’s timer is set for ${now.expiry} ms.`,
    ];
    return [
      ...rows,
      ...remarks.flatMap((text) =>
        text ? element('p', { className: 'label' }, text) : [],
      ),
    ];
  }

  /**
   * @param {string} queue
   * @param {Step[]} waiting
   * @param {Step} now
   */
  #drawQueue(queue, waiting, now) {
    const arrivals = waiting.filter((step) => step.queue === queue);
    const byDeadline = arrivals.toSorted((a, b) => (a.due ?? 0) - (b.due ?? 0));
    const contents =
      queue === QUEUE.TIMEOUTS && this.hasTimerLists
        ? this.#drawTimerLists(arrivals, now)
        : [this.#drawItems(byDeadline, now)];
    const row = labelledRow(
      now.queue === queue ? 'queue current' : 'queue',
      queue,
      ...contents,
    );
    row.dataset.queue = queue;
    return row;
  }

  /** @param {number} index */
  draw(index) {
    const now = this.order.steps[index];
    const waiting = waitingAt(this.order, index);
    return [
      this.#drawLoop(now),
      this.#drawRunning(index),
      ...this.queues.map((queue) => this.#drawQueue(queue, waiting, now)),
    ];
  }
}
