// Tells the time, and keeps the recorder's share of it apart from the program's.
'use strict';

const { performance } = require('node:perf_hooks');

/**
 * @typedef {object} Moment
 * @property {number} ms Since the script began.
 * @property {number} own How much of that the recorder is known to have taken.
 * @property {number} untimed How often it has done work too brief to time.
 */

// A program may replace it, as fake timers do.
const readClock = performance.now.bind(performance);

let [origin, own, untimed] = [0, 0, 0];

const now = () => readClock() - origin;

/** @type {() => Moment} */
const moment = () => ({ ms: now(), own, untimed });

/** @type {(start: Moment, end: Moment) => number} The program's time, in ms. */
const spent = (start, end) => end.ms - start.ms - (end.own - start.own);

/** @param {() => void} action What the program is not to be charged for. */
function asOwnWork(action) {
  const start = moment();
  action();
  own = start.own + now() - start.ms;
}

const countUntimed = () => { untimed++; };
const startClock = () => { origin = readClock(); };

module.exports = { asOwnWork, countUntimed, moment, now, spent, startClock };
