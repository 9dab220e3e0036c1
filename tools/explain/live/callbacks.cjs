// Follows each callback with async_hooks, and sends the steps of the recording.
'use strict';

const { AsyncResource, createHook, executionAsyncId, executionAsyncResource } =
  require('node:async_hooks');
const { performance } = require('node:perf_hooks');
const { inspect, types: { isPromise } } = require('node:util');
const { flush, send } = require('./channel.cjs');
const { asOwnWork, countUntimed, moment, now, spent, startClock } = require('./clock.cjs');
const findings = require('./findings.cjs');
const { canHold, kindOf, phaseOf, stateOf } = require('./kinds.cjs');
const { look } = require('./places.cjs');

/** @typedef {import('./clock.cjs').Moment} Moment */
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
 * @property {number} [asyncId]
 * @property {number} [id] Its place in the recording, once it has one.
 * @property {boolean} [hasRun]
 * @property {boolean} [isWaiting] The recording has it in a queue.
 * @property {string} [state] What stateOf() last said.
 */

/**
 * @typedef {object} Call One run of a callback.
 * @property {Item} item
 * @property {number} asyncId
 * @property {Moment} start
 * @property {string} why
 * @property {number} [serial] Set once the recording has it.
 * @property {{at: Moment, text: string}} [passed] The last line that it was seen at.
 * @property {{ms: number, text: string}} [gap] Its longest stretch between two such.
 */

/**
 * A tick's or a promise's line costs far more to find than it does to run. So only
 * so many are traced in a row, and each task, and each ms of sleep, earns some more.
 */
const MOST_TRACED = 2000;
const TRACES_EARNED = 20;
/** So many resources are checked after each callback; more, on a timer. */
const MOST_SWEPT = 100;
const SWEEP_MS = 97;
/** Fewer ticks and microtasks in a row than this are not blamed as a drain. */
const LONG_DRAIN = 50;
/** The async id of a callback that no hook announces. */
const UNHOOKED = -1;
const PROMISE = kindOf('PROMISE');

// A program may replace any of these, as fake timers do.
const { nodeTiming } = performance;
const { setTimeout } = globalThis;
const promises = Promise.prototype;

/** @type {WeakMap<object, Item>} */
const items = new WeakMap();
/** @type {Map<any, Item>} Those that may keep the loop alive. */
const watched = new Map();
/** @type {Call | undefined} */
let current;
/** The last callback that was not in a drain, and that drain so far. */
let task = { title: 'the script', phase: 'script', turn: 0, end: moment(), drained: 0 };
let [timerOffset, idleTime, itemCount, callCount, tracesLeft] = [0, 0, 0, 0, MOST_TRACED];
let [isMuted, isSweepDue] = [false, false];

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
  // A place is the package itself, if no line of the program's led to it.
  const via = place?.text === `package ${through}` ? '' : ` (through ${through})`;
  return {
    kind, noun, place, isDirect,
    title: noun === 'module' ? 'the top level of the module and its imports'
      : place === undefined ? `Node's own ${noun}`
      : noun === 'import' ? `the top level of what ${place.text} imported`
      : through ? `the ${noun} from ${place.text}${via}`
      : isNodes ? `Node's ${noun} for ${place.text}` : `the ${noun} from ${place.text}`,
    asker: current?.item.title ?? 'Node',
    line: place?.line ?? 0,
    isQuiet: !isDirect,
  };
}

/** @type {(kind: Item['kind']) => Item} */
const untracedItem = (kind) => ({
  kind, noun: kind.noun, title: `an untraced ${kind.noun}`, asker: current?.item.title ?? 'Node',
  line: 0, isDirect: false, isQuiet: true,
});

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
  sendStep('run', tellRun(call), { item, ms: start.ms });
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
    } else if (!item.isWaiting && !item.isQuiet && item !== current?.item) {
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
  if (watched.size <= MOST_SWEPT && tracesLeft > 0) {
    asOwnWork(sweep);
  } else if (!isSweepDue && watched.size > 0) {
    isSweepDue = true;
    unrecorded(() => setTimeout(() => { isSweepDue = false; sweep(); flush(); }, SWEEP_MS).unref());
  }
}

/**
 * Which function was slow cannot be known, but only what lines the time lay between.
 * @param {Call} call
 * @param {Moment} at
 * @param {string} text The line that it has reached, or "" at its end.
 */
function notePassing(call, at, text) {
  const { passed, start } = call;
  const ms = spent(passed?.at ?? start, at);
  if (ms > (call.gap?.ms ?? 0) && (passed || text)) {
    call.gap = { ms, text: !passed ? `on the way to ${text}`
      : text ? `from ${passed.text} to ${text}` : `from ${passed.text} on` };
  }
  call.passed = { at, text };
}

/** Reads the stack, and learns from it where the running callback is. */
function lookInCallback() {
  const at = moment();
  const seen = look();
  if (current && seen.entry && seen.place) notePassing(current, at, seen.place.text);
  // No hook announces a task of V8's.
  if (current === undefined && !seen.isJudging) {
    task = { title: "Node's own work", phase: '?', turn: turnNow(), end: at, drained: 0 };
  }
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
 * Hiding is most of what an untraced promise would cost, so it waits until one is shown.
 * @this {object}
 */
function hideWhenShown() {
  hideMarks(this);
  return this;
}

/**
 * @param {number} asyncId
 * @param {string} type
 * @param {number} triggerId
 * @param {any} resource
 */
function trace(asyncId, type, triggerId, resource) {
  const kind = kindOf(type);
  const seen = lookInCallback();
  const isPromised = type === 'PROMISE';
  if (isPromised) hideMarks(resource);
  if (kind.phase === '' && !seen.isLoading && --tracesLeft === 0) {
    Reflect.defineProperty(promises, inspect.custom,
      { value: hideWhenShown, writable: true, configurable: true });
  }
  // A server accepts a connection before its callback begins.
  const maker = current?.item ?? [...watched.values()].find((item) => item.asyncId === triggerId);
  const place = seen.place ?? maker?.place ??
    (seen.through ? { line: 0, column: 1, text: `package ${seen.through}` } : undefined);
  // Only a promise that follows another has a callback of the program's.
  const isDirect = seen.isDirect && (!isPromised || triggerId !== executionAsyncId());
  // After a top-level await, V8 goes on to the modules that were waiting for it.
  const isModule = seen.isModule || (seen.isBare && /^(module|import)$/.test(maker?.noun ?? ''));
  const noun = resource._repeat && type === 'Timeout' ? 'interval'
    : isPromised && isModule ? (place ? 'import' : 'module')
    : !isPromised || !isDirect ? kind.noun
    : seen.builtIn === '' ? 'await' : 'handler';
  const item = Object.assign(newItem(noun, kind, { ...seen, isDirect, place }), { asyncId });
  if (!current && maker?.noun === 'server') {
    Object.assign(item, { title: `the ${noun} accepted by ${maker.title}`, asker: maker.title });
  }
  items.set(resource, item);
  if (canHold(kind, resource)) {
    item.isQuiet = place === undefined;
    watched.set(resource, item);
  }
  if (item.isQuiet) return;
  if (current) announce(current);
  if (!isPromised && kind.queue !== 'handles' && noun !== 'crypto job') {
    sendJoining(resource, item, seen);
  }
  flush();
}

/** @type {typeof trace} */
function init(asyncId, type, triggerId, resource) {
  // A program's own AsyncResource only labels a part of some other callback.
  if (isMuted || (resource instanceof AsyncResource && type !== 'Microtask')) return;
  if (tracesLeft > 0 || kindOf(type).phase !== '') {
    asOwnWork(() => trace(asyncId, type, triggerId, resource));
  } else {
    countUntimed();
    if (type !== 'PROMISE') items.set(resource, untracedItem(kindOf(type)));
  }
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
    const lateness = findings.noteTimer(item, due, start);
    return `${asker} set it for ${resource._idleTimeout} ms, and it fell due at ` +
      `${Math.floor(Math.min(due, start))} ms${lateness && `; it is ${lateness}`}`;
  }
  if (kind.queue === 'immediates') return `${asker} queued it, for the next check phase to begin`;
  if (kind.queue === 'pool') return `${asker} asked for it, and poll has heard that it is done`;
  if (kind.phase !== '') return `${asker} made it, and something has happened to it`;
  if (noun === 'module' || noun === 'import') {
    return 'a module begins as a microtask, so its promise callbacks come before its ticks';
  }
  const cause = kind === PROMISE ? 'its promise has settled' : `${asker} queued it`;
  return `${cause}, and this is the drain after ${task.title}`;
}

/**
 * @param {Item} item
 * @param {any} resource
 * @param {Moment} start
 */
function beginTask(item, resource, start) {
  const slept = nodeTiming.idleTime - idleTime;
  if (slept >= 1) {
    sendStep('wait', `nothing could run, so the loop slept for ${findings.duration(slept)}.`,
      { number: Math.round(slept), phase: 'poll', ms: Math.max(task.end.ms, start.ms - slept) });
  }
  idleTime += slept;
  tracesLeft = Math.min(MOST_TRACED, tracesLeft + Math.floor(TRACES_EARNED * (1 + slept)));
  const phase = phaseOf(item.kind, resource);
  task = { title: item.title, phase, turn: turnNow(), end: start, drained: 0 };
  if (item.state !== 'idle') findings.noteLast(watched.get(resource));
}

/** @type {(item: Item) => boolean} Whether it is of a sort that comes in thousands. */
const isSlight = ({ kind, noun }) => kind.phase === '' && noun !== 'module' && noun !== 'import';

/** @param {number} asyncId */
function before(asyncId) {
  if (current) return;
  const resource = executionAsyncResource();
  const item = items.get(resource) ?? (isPromise(resource) ? untracedItem(PROMISE) : undefined);
  if (item === undefined) return;
  const start = moment();
  const isTask = item.kind.phase !== '';
  // A promise's second callback is the job that adopts what the first returned.
  const isQuiet = item.isQuiet || (item.hasRun && !isTask);
  item.hasRun = true;
  if (isQuiet && isSlight(item)) {
    current = { item, asyncId, start, why: whyNow(item, resource, start.ms) };
    return;
  }
  asOwnWork(() => {
    if (isTask) beginTask(item, resource, start);
    current = { item, asyncId, start, why: whyNow(item, resource, start.ms) };
    if (isQuiet) send('busy', item.line, item.title);
    else announce(current);
    flush();
  });
}

/** @param {number} asyncId */
function after(asyncId) {
  if (current?.asyncId !== asyncId) return;
  const end = moment();
  const { item, start, serial } = current;
  const ms = spent(start, end);
  if (item.noun === 'script' || item.noun === 'module') {
    findings.noteScript(item, start, end);
  } else if (serial || ms >= 1) {
    notePassing(current, end, '');
    findings.noteCallback(item, start, end, current.gap);
  }
  if (serial && !isSlight(item)) task.title = item.title;
  // A callback that outweighs the drain so far is blamed by itself.
  if (item.kind.phase !== '' || ms > Math.max(1, spent(task.end, start))) {
    Object.assign(task, { end, drained: 0 });
  } else if (++task.drained % LONG_DRAIN === 0) {
    findings.noteDrain(item, task.drained, task.end, end);
  }
  if (serial || !isSlight(item)) send('idle');
  current = undefined;
  sweepSoon();
  flush();
}

/**
 * No hook announces the listeners that Node calls between callbacks, so we do.
 * @template T
 * @param {string} event
 * @param {Sighting['place']} place Where its listener was added, if it has just one.
 * @param {() => T} emit
 */
function recordListeners(event, place, emit) {
  if (current) return emit();
  const isEnding = event === 'beforeExit' || event === 'exit';
  const kind = { noun: 'listener', queue: 'process', phase: isEnding ? 'ending' : task.phase };
  const item = newItem('listener', kind, { place });
  item.title = place ? `the ${event} listener from ${place.text}` : `a listener for ${event}`;
  task = { title: item.title, phase: kind.phase, turn: turnNow(), end: moment(), drained: 0 };
  current = { item, asyncId: UNHOOKED, start: task.end, why: isEnding ? 'the loop has ended'
    : 'Node is dealing with an error or a rejection that was not caught' };
  asOwnWork(() => { announce(/** @type {Call} */ (current)); flush(); });
  try { return emit(); } finally { endCallback(); }
}

/**
 * @param {Sighting} seen
 * @returns {Call} For a print that is in no callback that we know of.
 */
function unannouncedCall({ entry }) {
  const item = newItem('function', { noun: 'function', queue: '?', phase: '' }, { place: entry });
  return { item, asyncId: UNHOOKED, start: moment(), why: 'Node called it, and no hook says why' };
}

/** @type {(bytes: Uint8Array, isError: boolean) => void} */
const recordPrint = (bytes, isError) => asOwnWork(() => {
  const seen = lookInCallback();
  const outer = current;
  const call = (current ??= unannouncedCall(seen));
  const { item } = call;
  announce(call);
  const why = `${item.title} prints${seen.place ? `, at ${seen.place.text}` : ''}.`;
  const asked = item.place ?? (item.noun === 'listener' ? seen.entry : undefined);
  send('print', call.serial ?? 0, asked?.text ?? '-', tellRun(call),
    ...stepFields('print', why, { item, number: Number(isError), seen }));
  flush(bytes);
  if (outer === undefined) send('idle');
  current = outer;
  flush();
});

/** Ends the running callback, if it will have no `after`. */
function endCallback() {
  if (current) after(current.asyncId);
}

/** Begins to record. The script is to run next. */
function start() {
  look(); // The first is slow, and should not be charged to the program.
  // Timers count from another origin, which only a timer can tell us.
  const probe = /** @type {any} */ (setTimeout(() => {}, 2 ** 31 - 1));
  startClock();
  timerOffset = -probe._idleStart;
  clearTimeout(probe);
  // No hook says when the script has finished, but then the first tick runs.
  process.nextTick(() => current?.item.noun === 'script' && endCallback());
  createHook({ init, before, after }).enable();

  const item = newItem('script', { noun: 'script', queue: 'script', phase: 'script' }, {});
  item.title = 'the script';
  findings.begin();
  task.end = moment();
  const why = 'every callback must wait until it has finished';
  const script = (current = { item, asyncId: UNHOOKED, start: task.end, why });
  asOwnWork(() => { announce(script); flush(); });
}

module.exports = { endCallback, recordListeners, recordPrint, sendStep, start, sweep, unrecorded };
