// Follows each callback with async_hooks, and sends the steps of the recording.
'use strict';

const { AsyncResource, createHook, executionAsyncId, executionAsyncResource } =
  require('node:async_hooks');
const { performance } = require('node:perf_hooks');
const { flush, send } = require('./channel.cjs');
const findings = require('./findings.cjs');
const { canHold, kindOf, phaseOf, stateOf } = require('./kinds.cjs');
const { look } = require('./places.cjs');

/** @typedef {import('./places.cjs').Sighting} Sighting */

/**
 * @typedef {object} Item Something that has a callback.
 * @property {import('./kinds.cjs').Kind} kind
 * @property {string} noun
 * @property {string} title Such as "the timeout from line 3".
 * @property {string} asker The title of the callback that made it.
 * @property {import('./places.cjs').Place} [place] The line that asked for it.
 * @property {number} line That line, if it is in the main file; or 0.
 * @property {boolean} isDirect The program asked for it, and not Node's code.
 * @property {boolean} isQuiet It is left out unless it prints, asks or is slow.
 * @property {number} [id] Its place in the recording, once it has one.
 * @property {boolean} [hasRun]
 * @property {boolean} [isWaiting] The recording has it in a queue.
 * @property {string} [state] What stateOf() last said.
 */

/**
 * @typedef {object} Call One run of a callback.
 * @property {Item} item
 * @property {number} asyncId
 * @property {number} start
 * @property {string} why
 * @property {number} [serial] Set once the recording has it.
 * @property {string} [entry] Where the program's function begins, if it was seen.
 */

/** Past so many in one drain, finding their lines would slow it too much. */
const MOST_TRACED = 2000;
/** So many resources are checked after each callback; more, on a timer. */
const MOST_SWEPT = 100;
const SWEEP_MS = 97;
/** Fewer ticks and microtasks in a row than this are not blamed as a drain. */
const LONG_DRAIN = 50;

// A program may replace any of these, as fake timers do.
const { nodeTiming } = performance;
const { setTimeout } = globalThis;
const readClock = performance.now.bind(performance);

/** @type {WeakMap<object, Item>} */
const items = new WeakMap();
/** @type {Map<any, Item>} Those that may keep the loop alive. */
const watched = new Map();
/** @type {Call | undefined} */
let current;
/** The last callback that was not in a drain, and that drain so far. */
let task = { title: 'the script', phase: 'script', turn: 0, end: 0, drained: 0, traced: 0 };
let [origin, timerOffset, idleTime, itemCount, callCount] = [0, 0, 0, 0, 0];
let [isMuted, isSweepDue] = [false, false];

const now = () => readClock() - origin;
const turnNow = () => nodeTiming.uvMetricsInfo.loopCount;

/**
 * Calls a function, and records nothing that it asks for.
 * @template T
 * @param {() => T} action
 */
function unrecorded(action) {
  const wasMuted = isMuted;
  isMuted = true;
  try { return action(); } finally { isMuted = wasMuted; }
}

/**
 * @param {string} noun
 * @param {import('./kinds.cjs').Kind} kind
 * @param {Partial<Sighting>} seen
 * @returns {Item}
 */
function newItem(noun, kind, { place, through, isDirect = false }) {
  const isNodes = !isDirect && /^(ticks|microtasks|timeouts|immediates)$/.test(kind.queue);
  return {
    kind, noun, place, isDirect,
    title: place === undefined ? `Node's own ${noun}`
      : through ? `the ${noun} from ${place.text} (through ${through})`
      : isNodes ? `Node's ${noun} for ${place.text}` : `the ${noun} from ${place.text}`,
    asker: current?.item.title ?? (task.phase === '?' ? 'Node' : 'a listener'),
    line: place?.line ?? 0,
    isQuiet: !isDirect,
  };
}

/**
 * @param {string} kind
 * @param {string} why
 * @param {{item?: Item, queue?: string, number?: number, ms?: number, phase?: string,
 *   seen?: Partial<Sighting>}} details
 * @returns {(string | number)[]} A step's fields, in the order of records.c.
 */
function stepFields(kind, why, { item, queue, number = 0, ms = now(), phase, seen }) {
  if (item && item.id === undefined) {
    item.id = itemCount++;
    send('item', item.noun, item.line, item.place?.column ?? 1,
      item.isDirect && item.line > 0 ? '' : item.title.replace(/^the /, ''));
  }
  const turn = turnNow();
  return [kind, turn, phase ?? (turn === task.turn ? task.phase : '?'), Math.floor(ms),
    (seen?.place ?? item)?.line ?? 0, current?.serial ? (current.item.id ?? -1) : -1,
    item?.id ?? -1, queue ?? item?.kind.queue ?? '', number, findings.capital(why),
    ...(seen?.stack ?? [])];
}

/** @type {(...fields: Parameters<typeof stepFields>) => void} */
const sendStep = (...fields) => send('step', ...stepFields(...fields));

/** @type {(call: Call) => string} */
const tellRun = ({ item, why }) => findings.capital(`${item.title} ${
  item.noun === 'await' ? 'resumes'
  : /^(pool|handles|requests)$/.test(item.kind.queue) ? 'calls back' : 'runs'}: ${why}.`);

/** @param {Call} call One that the recording must have, if it has not yet. */
function announce(call) {
  const { item, start } = call;
  if (call.serial) return;
  call.serial = ++callCount;
  item.isWaiting = false;
  sendStep('run', tellRun(call), { item, ms: start });
  send('busy', item.line, item.title);
}

/**
 * @param {any} resource
 * @param {Item} item
 * @param {Sighting} [seen]
 */
function sendJoining(resource, item, seen) {
  const { queue } = item.kind;
  const delay = Math.trunc(resource._idleTimeout ?? 0);
  item.isWaiting = true;
  sendStep('add', `${item.title} ${
    queue === 'timeouts' ? `starts to wait ${delay} ms`
    : queue === 'pool' ? 'gives the thread pool a job'
    : queue === 'handles' || queue === 'requests' ? 'waits for the system'
    : `joins the back of the ${queue}`}.`, { item, number: delay, seen });
}

/** Records what has been cleared, closed or unreferenced, which no hook reports. */
function sweep() {
  for (const [resource, item] of watched) {
    const state = stateOf(item.kind, resource, item.hasRun === true);
    if (state === 'gone') {
      watched.delete(resource);
      if (item.isWaiting) sendStep('remove', `${item.title} was cleared or closed.`, { item });
    } else if (!item.isWaiting && item !== current?.item) {
      sendJoining(resource, item);
    }
    if (state === item.state) continue;
    if (state === 'holding' || item.state === 'holding') {
      findings.noteHolder(item, state === 'holding' ? 1 : -1);
    }
    if (item.id !== undefined) send('unreferenced', item.id, Number(state === 'idle'));
    item.state = state;
  }
}

function sweepSoon() {
  if (watched.size <= MOST_SWEPT && task.traced < MOST_TRACED) {
    sweep();
  } else if (!isSweepDue && watched.size > 0) {
    isSweepDue = true;
    unrecorded(() => setTimeout(() => { isSweepDue = false; sweep(); flush(); }, SWEEP_MS).unref());
  }
}

/** Reads the stack, and learns from it what the running callback is. */
function lookInCallback() {
  const seen = look();
  const { entry, isListener, isJudging } = seen;
  // No hook announces a listener of `process`, or a task of V8's.
  if (current === undefined && !isJudging) {
    const [title, phase] = isListener ? ['a listener', 'ending'] : ["Node's own work", '?'];
    task = { ...task, title, phase, turn: turnNow(), end: now(), drained: 0 };
  }
  if (current === undefined || entry === undefined) return seen;
  if (seen.isModule && !current.serial) {
    const title = entry.line > 0 ? "the module's top level" : `the module at ${entry.text}`;
    current.item = { ...current.item, noun: 'module', title, line: entry.line };
    current.why = 'a module begins as a microtask, so its promise callbacks come before its ticks';
    task.title = title;
  }
  current.entry ??= entry.text;
  return seen;
}

/**
 * Hooks mark each promise with symbols, which `console.log` would show.
 * @param {object} promise
 */
function hideMarks(promise) {
  for (const mark of Object.getOwnPropertySymbols(promise)) {
    if (mark.description?.endsWith('async_id_symbol')) {
      Object.defineProperty(promise, mark, { enumerable: false });
    }
  }
}

/**
 * @param {number} _id
 * @param {string} type
 * @param {number} triggerId
 * @param {any} resource
 */
function init(_id, type, triggerId, resource) {
  const isPromise = type === 'PROMISE';
  if (isPromise) hideMarks(resource);
  // A program's own AsyncResource only labels a part of some other callback.
  if (isMuted || (resource instanceof AsyncResource && type !== 'Microtask')) return;
  const kind = kindOf(type);
  if (kind.phase === '' && ++task.traced > MOST_TRACED) {
    items.set(resource, { ...newItem(kind.noun, kind, {}), title: `an untraced ${kind.noun}` });
    return;
  }
  const seen = lookInCallback();
  // Only a promise that follows another has a callback of the program's.
  const isDirect = seen.isDirect && (!isPromise || triggerId !== executionAsyncId());
  const noun = resource._repeat && type === 'Timeout' ? 'interval'
    : !isPromise || !isDirect ? kind.noun
    : seen.builtIn === '' ? 'await' : 'handler';
  const item = newItem(noun, kind, { ...seen, isDirect, place: seen.place ?? current?.item.place });
  items.set(resource, item);
  if (item.place && canHold(kind, resource)) {
    item.isQuiet = false;
    watched.set(resource, item);
  }
  if (item.isQuiet) return;
  if (current) announce(current);
  if (!isPromise && kind.queue !== 'handles' && noun !== 'crypto job') {
    sendJoining(resource, item, seen);
  }
  flush();
}

/**
 * @param {Item} item
 * @param {any} resource
 * @param {number} start
 * @returns {string} Why it runs now, as far as this run shows.
 */
function whyNow(item, resource, start) {
  const { asker, kind, noun } = item;
  if (kind.queue === 'timeouts') {
    const due = resource._idleStart + resource._idleTimeout + timerOffset;
    const lateness = item.place ? findings.noteTimer(item, due, start) : '';
    return `${asker} set it for ${resource._idleTimeout} ms, and it fell due at ` +
      `${Math.floor(Math.min(due, start))} ms${lateness && `; it is ${lateness}`}`;
  }
  if (kind.queue === 'immediates') return `${asker} queued it, for the next check phase to begin`;
  if (kind.queue === 'pool') return `${asker} asked for it, and poll has heard that it is done`;
  if (kind.phase !== '') return `${asker} made it, and something has happened to it`;
  const cause = noun === 'tick' || noun === 'microtask' ? `${asker} queued it`
    : 'its promise has settled';
  return `${cause}, and this is the drain after ${task.title}`;
}

/**
 * @param {Item} item
 * @param {any} resource
 * @param {number} start
 */
function beginTask(item, resource, start) {
  const slept = nodeTiming.idleTime - idleTime;
  if (slept >= 1) {
    sendStep('wait', `nothing could run, so the loop slept for ${findings.duration(slept)}.`,
      { number: Math.round(slept), phase: 'poll', ms: Math.max(task.end, start - slept) });
  }
  idleTime += slept;
  const phase = phaseOf(item.kind, resource);
  task = { title: item.title, phase, turn: turnNow(), end: start, drained: 0, traced: 0 };
  if (watched.has(resource) && item.state !== 'idle') findings.noteLast(item);
}

/** @param {number} asyncId */
function before(asyncId) {
  const resource = executionAsyncResource();
  const item = current ? undefined : items.get(resource);
  if (item === undefined) return;
  const start = now();
  if (item.kind.phase !== '') beginTask(item, resource, start);
  // A promise's second callback is the job that adopts what the first returned.
  const isQuiet = item.isQuiet || (item.hasRun && item.kind.phase === '');
  current = { item, asyncId, start, why: whyNow(item, resource, start) };
  item.hasRun = true;
  if (!isQuiet) announce(current);
  flush();
  current.start = now();
}

/** @param {number} asyncId */
function after(asyncId) {
  if (current?.asyncId !== asyncId) return;
  const end = now();
  const { item, start, entry } = current;
  if (item.noun === 'script' || (item.noun === 'module' && item.line > 0)) {
    findings.noteScript(item, start, end);
  } else if (current.serial || end - start >= 1) {
    findings.noteCallback(item, start, end, entry === item.place?.text ? undefined : entry);
  }
  // A callback that outweighs the drain so far is blamed by itself.
  if (item.kind.phase !== '' || end - start > Math.max(1, start - task.end)) {
    Object.assign(task, { end, drained: 0 });
  } else if (++task.drained % LONG_DRAIN === 0) {
    findings.noteDrain(item, task.drained, task.end, end);
  }
  if (current.serial) send('idle');
  current = undefined;
  sweepSoon();
  flush();
}

/**
 * @param {Sighting} seen
 * @returns {Call} For a print that is in no callback that a hook announced.
 */
function unannouncedCall({ entry, isListener, isJudging }) {
  const kind = isListener
    ? { noun: 'listener', queue: 'process', phase: '' }
    : { noun: 'function', queue: '?', phase: '' };
  const why = isJudging ? 'Node is dealing with an error or a rejection that was not caught'
    : isListener ? 'the loop has ended' : 'Node called it, and no hook says why';
  return { item: newItem(kind.noun, kind, { place: entry }), asyncId: 0, start: now(), why };
}

/**
 * @param {Uint8Array} bytes
 * @param {boolean} isError
 */
function recordPrint(bytes, isError) {
  const seen = lookInCallback();
  const outer = current;
  const call = (current ??= unannouncedCall(seen));
  const { item } = call;
  announce(call);
  const why = `${item.title} prints${seen.place ? `, at ${seen.place.text}` : ''}.`;
  send('print', call.serial ?? 0, item.place?.text ?? '-', tellRun(call),
    ...stepFields('print', why, { item, number: Number(isError), seen }));
  flush(bytes);
  if (outer === undefined) send('idle');
  current = outer;
  flush();
}

/** Ends the running callback, if a throw has left it without an `after`. */
function endCallback() {
  if (current) after(current.asyncId);
}

/** Begins to record. The script is to run next. */
function start() {
  look(); // The first is slow, and should not be charged to the program.
  // Timers count from another origin, which only a timer can tell us.
  const probe = /** @type {any} */ (setTimeout(() => {}, 2 ** 31 - 1));
  origin = readClock();
  timerOffset = -probe._idleStart;
  clearTimeout(probe);
  // No hook says when the script has finished, but then the first tick runs.
  process.nextTick(() => current?.asyncId === -1 && endCallback());
  createHook({ init, before, after }).enable();

  const item = newItem('script', { noun: 'script', queue: 'script', phase: 'script' }, {});
  item.title = 'the script';
  findings.begin();
  current = { item, asyncId: -1, start: 0, why: 'every callback must wait until it has finished' };
  announce(current);
  flush();
}

module.exports = { endCallback, recordPrint, sendStep, start, sweep, unrecorded };
