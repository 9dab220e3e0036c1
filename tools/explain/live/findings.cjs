// Chapter 17's questions: what held the loop, which timers were late, and what
// kept the process alive. Each answer is sent again whenever it changes. A
// note's key begins with a digit that orders it; records.c knows the last two.
'use strict';

const { send } = require('./channel.cjs');

/**
 * @typedef {object} Culprit
 * @property {string} title Such as "the timeout from line 3".
 * @property {number} line
 */

const LATE_MS = 5;
const MOST_LATE = 8;
const MOST_STALLS = 64;

/** @type {{culprit: Culprit, start: number, end: number}[]} */
const stalls = [];
/** @type {Map<string, number>} The worst delay of each timer, by its title. */
const delays = new Map();
/** @type {Map<string, number>} How many of each title keep the loop alive. */
const holders = new Map();
let longestCallback = -1;
let longestDrain = LATE_MS;
let lastTitle = '';

/** @param {string} text */
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} ms */
const duration = (ms) => (ms < 1 ? 'under 1 ms' : `${Math.round(ms)} ms`);

/**
 * @param {Culprit} culprit
 * @param {number} start
 * @param {number} end
 */
function noteStall(culprit, start, end) {
  if (end - start < 1) return;
  if (stalls.at(-1)?.start === start) stalls.pop();
  if (stalls.push({ culprit, start, end }) > MOST_STALLS) stalls.shift();
}

/**
 * @param {Culprit} script
 * @param {number} start
 * @param {number} end
 */
function noteScript(script, start, end) {
  noteStall(script, start, end);
  send('note', '0', 0, `${capital(script.title)} held the thread for ${duration(end - start)}` +
    `${script.line === 0 ? ', loading included' : ''}.`);
}

/**
 * @param {Culprit} callback
 * @param {number} start
 * @param {number} end
 * @param {string} [entry] Where the program's function that it ran begins.
 */
function noteCallback(callback, start, end, entry) {
  noteStall(callback, start, end);
  if (end - start <= longestCallback) return;
  longestCallback = end - start;
  send('note', '1', callback.line,
    `The callback that held the loop longest was ${callback.title}: ` +
    `${duration(longestCallback)}${entry ? `, in the function at ${entry}` : ''} (chapter 17).`);
}

/**
 * Many short ticks or microtasks hold the loop as well as one long callback.
 * @param {Culprit} latest The latest of them.
 * @param {number} count
 * @param {number} start
 * @param {number} end
 */
function noteDrain(latest, count, start, end) {
  const title = `a drain of ${count} ticks and microtasks, such as ${latest.title}`;
  noteStall({ title, line: latest.line }, start, end);
  if (end - start < longestDrain + 1) return;
  longestDrain = end - start;
  send('note', '1 drain', latest.line,
    `The loop was also held for ${duration(longestDrain)} by ${title}.`);
}

/**
 * @param {number} due
 * @param {number} now
 * @returns {string} What filled most of that time, as a clause.
 */
function blame(due, now) {
  /** @param {(typeof stalls)[0]} stall */
  const share = (stall) => Math.min(stall.end, now) - Math.max(stall.start, due);
  const worst = [...stalls].sort((a, b) => share(b) - share(a))[0];
  return worst && share(worst) >= (now - due) / 4
    ? `behind ${worst.culprit.title}, which ran for ${duration(worst.end - worst.start)}`
    : 'behind many short callbacks, or other work on the machine';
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
function noteHolder({ title, line }, change) {
  const count = (holders.get(title) ?? 0) + change;
  const others = count > 1 ? `, and ${count - 1} more like it` : '';
  holders.set(title, count);
  if (change < 0) noteLast({ title, line });
  send('note', `4 ${title}`, line,
    count === 0 ? '' : `Still keeping the process alive: ${title}${others}.`);
}

/** @param {Culprit} holder What the loop has just stayed alive for. */
function noteLast({ title, line }) {
  if (title === lastTitle) return;
  lastTitle = title;
  send('note', '5', line, `The last thing to keep the process alive was ${title}.`);
}

/** Sends the answers that stand until something happens. */
function begin() {
  send('note', '2', 0, `No timer was as much as ${LATE_MS} ms late.`);
  send('note', '5', 0, 'Nothing that the program made kept the process alive.');
}

module.exports = {
  begin, capital, duration, noteCallback, noteDrain, noteHolder, noteLast, noteScript, noteTimer,
};
