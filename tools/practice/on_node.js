/**
 * @file Grades an incident on real Node, to prove that the evaluator's verdicts
 * are Node's: `node on_node.js EXERCISE.js CHECKER.js`. It prints what the
 * program `incident` does, less what only the evaluator knows.
 *
 * Promises, ticks, immediates and emitters are Node's own. Timers run on a
 * simulated clock, or a busy machine would add orders of its own.
 */
const { AsyncResource } = require('node:async_hooks');
const { readFileSync } = require('node:fs');
const { resolve } = require('node:path');
const { nodeTiming } = require('node:perf_hooks').performance;
const timerPromises = require('node:timers/promises');
const playOrder = require('./rig.js');

const answerText = readFileSync(process.argv[2], 'utf8');
const checker = require(resolve(process.argv[3]));
const realImmediate = setImmediate;

/** @typedef {{run: () => void, due: number, period?: number, isReferenced: boolean}} Waiting */
/** @type {Set<Waiting>} Timers, and immediates, whose `due` is -1. */
const waiting = new Set();
let now = 0;

/** @param {Waiting} item */
function runSoon(item) {
  item.due = -1;
  realImmediate(() => {
    if (!waiting.has(item)) return;
    if (item.period) item.due = now + item.period;
    else waiting.delete(item);
    item.run();
  });
}

/** @type {(callback: Function, args: unknown[], ms?: number, repeats?: boolean) => Waiting} */
function add(callback, args, ms, repeats) {
  const item = {
    run: AsyncResource.bind(() => callback(...args)),
    due: now + (ms ?? 0),
    period: repeats ? ms : 0,
    isReferenced: ms !== undefined,
    unref() {
      item.isReferenced = false;
      return item;
    },
  };
  waiting.add(item);
  if (ms === undefined) runSoon(item);
  return item;
}

/** @param {number} ms */
function block(ms) {
  now += ms;
  [...waiting]
    .filter(({ due }) => due >= 0 && due <= now)
    .sort((a, b) => a.due - b.due)
    .forEach(runSoon);
}

function delay() {
  const first = Math.min(...[...waiting].map(({ due }) => due));
  return waiting.size === 0 ? -1 : Math.max(first - now, 0);
}

const timersLeft = () =>
  [...waiting].filter(({ isReferenced }) => isReferenced).length;

/** @type {(repeats: boolean) => (callback: Function, ms?: number, ...args: unknown[]) => Waiting} */
const timer =
  (repeats) =>
  (callback, ms = 1, ...args) =>
    add(callback, args, Math.max(ms, 1), repeats);

/** @type {(ms: number | undefined, value: unknown, options?: {signal?: AbortSignal}) => Promise<unknown>} */
function sleep(ms, value, { signal } = {}) {
  return new Promise((wake, reject) => {
    const item = add(wake, [value], ms);
    const abort = () => {
      waiting.delete(item);
      reject(new DOMException('The operation was aborted', 'AbortError'));
    };
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
  });
}

/** @param {Waiting} item */
const clear = (item) => waiting.delete(item);

Object.assign(globalThis, {
  /** @type {(callback: Function, ...args: unknown[]) => Waiting} */
  setImmediate: (callback, ...args) => add(callback, args),
  setTimeout: timer(false),
  setInterval: timer(true),
  clearImmediate: clear,
  clearTimeout: clear,
  clearInterval: clear,
});
Object.assign(timerPromises, {
  /** @type {typeof sleep} */
  setTimeout: (ms = 1, value, options) =>
    sleep(Math.max(ms, 1), value, options),
  /** @type {(value: unknown, options?: object) => Promise<unknown>} */
  setImmediate: (value, options) => sleep(undefined, value, options),
});
Date.now = performance.now = () => now;

function load() {
  const module = { exports: {} };
  const run = new Function('require', 'module', 'exports', answerText);
  run(require, module, module.exports);
  return module.exports;
}

/** @typedef {{taken: number, count: number}} Fork */
/** @typedef {{checks: number, scenario: string, story: string[], rule: string}} Account */

/** @type {(check: number, path: Fork[], storyToBeat: number) => Promise<Account>} */
function play(check, path, storyToBeat) {
  /** @type {Account} */
  const account = { checks: 0, scenario: '', story: [], rule: '' };
  let forks = 0;
  let isOver = false;

  waiting.clear();
  process.removeAllListeners('unhandledRejection');
  process.removeAllListeners('uncaughtException');
  return new Promise((done) => {
    // Node cannot drop what is queued, so that runs on, and is not listened to.
    playOrder(
      {
        check,
        load,
        delay,
        timersLeft,
        block,
        turn: () => nodeTiming.uvMetricsInfo.loopCount,
        begin: (checks, scenario) =>
          Object.assign(account, { checks, scenario }),
        tell: (line) => isOver || account.story.push(line),
        choose(count) {
          if (isOver || count === 1) return 0;
          if (forks === path.length && account.story.length < storyToBeat)
            path.push({ taken: 0, count });
          return forks < path.length ? path[forks++].taken : 0;
        },
        finish(rule) {
          if (isOver) return;
          isOver = true;
          account.rule = rule;
          realImmediate(() => {
            waiting.clear();
            realImmediate(done, account);
          });
        },
      },
      checker,
    );
  });
}

/** @param {Fork[]} path */
function advance(path) {
  for (let last; (last = path.at(-1)); path.pop())
    if (++last.taken < last.count) return true;
  return false;
}

async function grade() {
  /** @type {Account | undefined} */
  let shortest;
  let passed = 0;

  for (let check = 0, checks = 1; check < checks; check++) {
    /** @type {Fork[]} */
    const path = [];
    let storyToBeat = Infinity;
    do {
      const account = await play(check, path, storyToBeat);
      const { length } = account.story;
      checks = account.checks;
      if (account.rule) storyToBeat = Math.min(storyToBeat, length);
      if (account.rule && length < (shortest?.story.length ?? Infinity))
        shortest = account;
    } while (advance(path));
    if (storyToBeat === Infinity) passed++;
  }
  if (shortest)
    console.log(`rule: ${shortest.rule}\nscenario: ${shortest.scenario}`);
  for (const line of shortest?.story ?? []) console.log(`story: ${line}`);
  console.log(`passed: ${passed}\nresult: ${shortest ? 'fail' : 'pass'}`);
}

grade();
