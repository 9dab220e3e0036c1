/**
 * @file The recording that tools/explain/recording.md describes, and what is
 * in each queue at a step of it. Nothing here decides what runs when.
 */

/**
 * @typedef {object} Item
 * @property {string} kind
 * @property {string} name
 * @property {number} line
 */

/**
 * @typedef {object} Step
 * @property {string} kind
 * @property {number} turn
 * @property {string} phase
 * @property {number} ms
 * @property {number} line
 * @property {number | null} running
 * @property {{name: string, line: number}[]} stack
 * @property {string} why
 * @property {number} [item]
 * @property {string} [queue]
 * @property {number} [delay]
 * @property {number} [due]
 * @property {string} [job]
 * @property {number} [expiry] When the one timer behind the timeouts is due.
 * @property {number[]} [unreferenced]
 * @property {boolean} [stays] A hook or a watcher is still there once it has run.
 */

/**
 * @typedef {object} Order
 * @property {number} number
 * @property {string} decides
 * @property {{text: string, error: boolean, step: number}[]} output
 * @property {number | null} exitCode
 * @property {Item[]} items
 * @property {Step[]} steps
 * @property {{line: number, text: string}[]} notes
 * @property {boolean} truncated
 */

/**
 * @typedef {object} Recording
 * @property {string} name
 * @property {string} source
 * @property {string} host
 * @property {string} verdict
 * @property {{line: number, column: number, message: string} | null} refusal
 * @property {string[]} [files]
 * @property {boolean} [live] It is of real Node, and not of the book's loop.
 * @property {number} orderCount
 * @property {Order[]} orders
 */

/**
 * Returns the library's files that the page carries, by name. Each starts on
 * the line after its tag.
 * @returns {Map<string, string>}
 */
function libraryFiles() {
  return new Map(
    Array.from(document.querySelectorAll('[data-library]'), (file) => [
      file.getAttribute('data-library') ?? '',
      (file.textContent ?? '').replace(/^\n/, ''),
    ]),
  );
}

/** @param {string} header The text of queue_names.h. */
function readQueueNames(header) {
  const definitions = header.matchAll(/#define QUEUE_(\w+) +"(.*?)"/g);
  return Object.fromEntries(
    Array.from(definitions, ([, macro, name]) => [macro, name]),
  );
}

/** The library's names for its queues: `QUEUE.TICKS` is its `QUEUE_TICKS`. */
const QUEUE = readQueueNames(libraryFiles().get('queue_names.h') ?? '');

/** @param {Step} step */
function joinsQueue(step) {
  return step.kind === 'add' || step.kind === 'await';
}

/**
 * Returns, for each waiting item, the step that put it where it is, oldest
 * first. What step `index` takes off is still there, to be seen leaving.
 * @param {Order} order
 * @param {number} index
 */
function waitingAt({ steps }, index) {
  /** @type {Map<number, Step>} */
  const waiting = new Map();
  for (const [position, step] of steps.slice(0, index + 1).entries()) {
    if (step.item === undefined) continue;
    if (joinsQueue(step)) {
      waiting.delete(step.item);
      waiting.set(step.item, step);
    } else if (position < index) {
      if (!step.stays) waiting.delete(step.item);
    } else if (waiting.get(step.item)?.queue !== step.queue) {
      waiting.set(step.item, step);
    }
  }
  return [...waiting.values()];
}

/**
 * Returns the step at which the running callback started, if one is running.
 * @param {Order} order
 * @param {number} index
 */
function startOfRunning({ steps }, index) {
  return steps
    .slice(0, index + 1)
    .findLast(
      (step) => step.kind === 'run' && step.item === steps[index].running,
    );
}
