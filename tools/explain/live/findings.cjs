// Chapter 17's questions: what held the loop, which timers were late, and what
// kept the process alive. Each answer is sent again whenever it changes. A
// note's key begins with a digit that orders it; conclusion.c knows the last two.
'use strict';

const { send } = require('./channel.cjs');
const { spent } = require('./clock.cjs');

/** @typedef {import('./clock.cjs').Moment} Moment */

/**
 * @typedef {object} Culprit
 * @property {string} title Such as "the timeout from line 3".
 * @property {number} line
 * @property {object} [place] Set if the program or a package asked for it.
 */

const LATE_MS = 5;
const MOST_LATE = 8;
const MOST_STALLS = 64;
/** Past so many, the recorder's untimed work may be most of a stall. */
const MOST_UNTIMED = 1000;

/** @type {{culprit: Culprit, start: Moment, end: Moment}[]} */
const stalls = [];
/** @type {Map<string, number>} The worst delay of each timer, by its title. */
const delays = new Map();
/** @type {Map<string, number>} How many of each title keep the loop alive. */
const holders = new Map();
let longestScript = -1;
let longestCallback = -1;
let longestDrain = LATE_MS;
/** @type {string | undefined} */
let lastTitle;

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} ms */
const duration = (ms) => (ms < 1 ? 'under 1 ms' : `${Math.round(ms)} ms`);

/** @type {(start: Moment, end: Moment) => string} The program's time between them. */
const tellSpent = (start, end) => duration(spent(start, end)) +
  (end.untimed - start.untimed > MOST_UNTIMED ? " (perhaps mostly the recording's own time)" : '');

/** @type {(culprit: Culprit, start: Moment, end: Moment) => void} */
function noteStall(culprit, start, end) {
  if (end.ms - start.ms < 1) return;
  if (stalls.at(-1)?.start === start) stalls.pop();
  if (stalls.push({ culprit, start, end }) > MOST_STALLS) stalls.shift();
}

/** @type {typeof noteStall} */
function noteScript(script, start, end) {
  noteStall(script, start, end);
  if (spent(start, end) <= longestScript) return;
  longestScript = spent(start, end);
  send('note', '0', 0, `${capital(script.title)} held the thread for ${tellSpent(start, end)}` +
    `${script.title === 'the script' ? ', loading included' : ''}.`);
}

/**
 * @param {Culprit} callback
 * @param {Moment} start
 * @param {Moment} end
 * @param {{ms: number, text: string}} [gap] Its longest stretch, such as "from line 3 on".
 */
function noteCallback(callback, start, end, gap) {
  noteStall(callback, start, end);
  const ms = spent(start, end);
  if (ms <= longestCallback) return;
  longestCallback = ms;
  const where = gap && gap.ms >= LATE_MS && gap.ms > ms / 2 ? `, most of it ${gap.text}` : '';
  send('note', '1', callback.line, `The callback that held the loop longest was ` +
    `${callback.title}: ${tellSpent(start, end)}${where} (chapter 17).`);
}

/**
 * Many short ticks or microtasks hold the loop as well as one long callback.
 * @param {Culprit} latest The latest of them.
 * @param {number} count
 * @param {Moment} start
 * @param {Moment} end
 */
function noteDrain(latest, count, start, end) {
  const title = `a drain of ${count} ticks and microtasks, such as ${latest.title}`;
  noteStall({ title, line: latest.line }, start, end);
  if (spent(start, end) < longestDrain + 1) return;
  longestDrain = spent(start, end);
  send('note', '1 drain', latest.line,
    `The loop was also held for ${tellSpent(start, end)} by ${title}.`);
}

/**
 * @param {number} due
 * @param {number} now
 * @returns {string} What filled most of that time, as a clause.
 */
function blame(due, now) {
  /** @param {(typeof stalls)[0]} stall */
  const share = ({ start, end }) => Math.min(end.ms, now) - Math.max(start.ms, due);
  const worst = [...stalls].sort((a, b) => share(b) - share(a))[0];
  if (!worst || share(worst) < (now - due) / 4) {
    return 'behind many short callbacks, the recording itself, or other work on the machine';
  }
  const { culprit, start, end } = worst;
  // Unless the program's own time can account for half of the delay, it is not to blame.
  return spent(start, end) < share(worst) / 2 ? "behind the recording's own work"
    : `behind ${culprit.title}, which ran for ${tellSpent(start, end)}`;
}

/**
 * Keeps the timers that were latest.
 * @param {Culprit} timer
 * @param {number} due
 * @param {number} now
 * @returns {string} How late it is and why, or "" if it is on time.
 */
function noteTimer({ title, line }, due, now) {
  if (now - due < LATE_MS) return '';
  const lateness = `${duration(now - due)} late, ${blame(due, now)}`;
  if (now - due > (delays.get(title) ?? 0)) {
    delays.set(title, now - due);
    send('note', '2', 0, '');
    send('note', `2 ${title}`, line, `${capital(title)} was ${lateness}.`);
  }
  if (delays.size > MOST_LATE) {
    const [[least]] = [...delays].sort((a, b) => a[1] - b[1]);
    delays.delete(least);
    send('note', `2 ${least}`, 0, '');
    send('note', '3', 0, `Other timers were late too, but by less than those ${MOST_LATE}.`);
  }
  return lateness;
}

/**
 * @param {Culprit} holder
 * @param {1 | -1} change Whether it has begun or ceased to keep the loop alive.
 */
function noteHolder(holder, change) {
  const { title, line } = holder;
  const count = (holders.get(title) ?? 0) + change;
  const others = count > 1 ? `, and ${count - 1} more like it` : '';
  holders.set(title, count);
  if (change < 0) noteLast(holder);
  send('note', `4 ${title}`, line,
    count === 0 ? '' : `Still keeping the process alive: ${title}${others}.`);
}

/** @param {Culprit} [holder] What the loop has just stayed alive for, if that is known. */
function noteLast(holder) {
  const title = holder?.place ? holder.title : '';
  if (title === lastTitle) return;
  lastTitle = title;
  send('note', '5', holder?.line ?? 0,
    title && `The last thing to keep the process alive was ${title}.`);
}

/** Sends the answers that stand until something happens. */
function begin() {
  send('note', '2', 0, `No timer was as much as ${LATE_MS} ms late.`);
  send('note', '5', 0, 'Nothing that the program made kept the process alive.');
}

module.exports = {
  begin, capital, duration, noteCallback, noteDrain, noteHolder, noteLast, noteScript, noteTimer,
};
