/** @file Shows what an order has printed, and a blank for each line to come. */

/** In characters. While no line is longer, several share a row. */
const LONGEST_SHORT_LINE = 16;

/** More lines than this get a box that scrolls, and a count. */
const MOST_LINES_UNBOXED = 60;

class OutputView {
  /** @type {Order['output']} */
  #output = [];
  #list = element('ol', { ariaLabel: 'Output' });
  #count = element('small', {});
  root = labelledRow('printed', 'output', this.#list);

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    this.root.firstElementChild?.append(this.#count);
  }

  /** @param {Order} order */
  load({ output, steps }) {
    // A line whose step was not kept shows once the recording has run out.
    this.#output = output.map((line) =>
      line.step < 0 ? { ...line, step: steps.length - 1 } : line,
    );
    const rows = this.#output.map(({ error, step }) => {
      const properties = {
        type: 'button',
        className: error ? 'error' : '',
        title: 'Go to the step that prints this',
        tabIndex: -1,
        onclick: () => this.goTo(step),
      };
      return element('li', {}, element('button', properties));
    });
    const isLong = output.length > MOST_LINES_UNBOXED;
    const isShort = output.every(
      ({ text }) => text.length <= LONGEST_SHORT_LINE,
    );
    this.#list.classList.toggle('short', isShort);
    this.#list.classList.toggle('long', isLong);
    this.#count.textContent = isLong ? `${output.length} lines` : '';
    this.#list.replaceChildren(...rows);
  }

  /** @param {number} index */
  show(index) {
    const rows = this.#list.querySelectorAll('li');
    const buttons = this.#list.querySelectorAll('button');
    for (const [position, { step, text }] of this.#output.entries()) {
      rows[position].className =
        step > index ? 'unprinted' : step === index ? 'print' : '';
      buttons[position].textContent = step > index ? '' : text;
    }
    const newest = this.#output.findLastIndex(({ step }) => step <= index);
    if (rows.length > 0) reveal(this.#list, rows[Math.max(newest, 0)]);
  }

  /** @param {number} index */
  printedBy(index) {
    return this.#output
      .filter(({ step }) => step === index)
      .map(({ text }) => text);
  }
}
