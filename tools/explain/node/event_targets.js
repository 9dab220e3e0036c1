// Event, EventTarget and AbortSignal, for Node and for a page. `own` has the
// host's `setTimeout`, and either Node's `nextTick` or a page's `logUncaught`.
'use strict';
const own = this;
const isPage = own.nextTick === undefined;

const CODES = { AbortError: 20, TimeoutError: 23 };

class DOMException extends Error {
  constructor(message, name) {
    super(message);
    if (!Object.hasOwn(CODES, name)) own.refuse(`a DOMException named ${name}`);
    Object.defineProperty(this, 'name', { value: name });
    Object.defineProperty(this, 'code', { value: CODES[name] });
  }
}

let progressOf, entriesOf;

class Event {
  #progress = { isOnItsWay: false, skipsTargets: false, skipsListeners: false };
  static { progressOf = (event) => event.#progress; }

  constructor(type, options) {
    Object.assign(own.seal(this, 'Event'), {
      type: `${type}`, target: null, currentTarget: null, defaultPrevented: false,
      bubbles: !!options?.bubbles, cancelable: !!options?.cancelable });
  }
  preventDefault() { this.defaultPrevented = this.cancelable; }
  stopPropagation() { this.#progress.skipsTargets = true; }
  stopImmediatePropagation() { this.#progress.skipsTargets = this.#progress.skipsListeners = true; }
}

class CustomEvent extends Event {
  constructor(type, options) { super(type, options); this.detail = options?.detail ?? null; }
}

/** A listener's throw never reaches whoever dispatched the event. */
const report = isPage ? own.logUncaught : (error) => own.nextTick(() => { throw error; });

function callListener(listener, target, event) {
  try {
    const result = typeof listener === 'function' ? own.call(listener, target, event)
      : listener.handleEvent(event);
    if (!isPage && typeof result?.then === 'function') result.then(undefined, report);
  } catch (error) { report(error); }
}

let serial = 0;
const parents = new Map();

/**
 * Yields a call for each listener. Of those added meanwhile, a page calls none;
 * Node calls them, unless the last listener added them.
 */
function* callsFor(origin, event) {
  if (!(event instanceof Event)) own.refuse('dispatching what is not an Event');
  const progress = progressOf(event);
  if (progress.isOnItsWay) own.refuse('dispatching an event from its own listener');
  progress.isOnItsWay = true;
  event.target = origin;
  for (let target = origin; target; target = event.bubbles && parents.get(target)) {
    const newest = isPage ? serial : Infinity;
    const after = (number) => entriesOf(target).find((entry) =>
      entry.type === event.type && entry.number > number && entry.number <= newest);
    event.currentTarget = target;
    for (let next = after(0); next && !progress.skipsListeners;) {
      const entry = next;
      next = after(entry.number);
      if (!entriesOf(target).includes(entry)) continue;
      if (entry.once) entry.remove();
      yield Object.assign(() => callListener(entry.listener, target, event), { isLast: !next });
    }
    if (progress.skipsTargets) break;
  }
  event.currentTarget = null;
  progress.isOnItsWay = false;
}

function dispatch(target, event) {
  for (const call of callsFor(target, event)) call();
  return !event.defaultPrevented;
}

class EventTarget {
  #entries = [];
  static { entriesOf = (target) => target.#entries; }

  #find(type, listener, options) {
    if (options === true || options?.capture) own.refuse('a capturing listener');
    return this.#entries.find((entry) => entry.type === `${type}` && entry.listener === listener);
  }
  addEventListener(type, listener, options) {
    if (this.#find(type, listener, options) || !listener || options?.signal?.aborted) return;
    const remove = () => { this.#entries = this.#entries.filter((each) => each !== entry); };
    const entry = { type: `${type}`, listener, once: options?.once, number: ++serial, remove };
    this.#entries.push(entry);
    options?.signal?.addEventListener('abort', remove);
  }
  removeEventListener(type, listener, options) { this.#find(type, listener, options)?.remove(); }
  dispatchEvent(event) { return dispatch(this, event); }
}

/** Gives a target its `onTYPE`, which takes a listener's place when first set. */
function addHandler(target, type, onSet) {
  let handler = null;
  const listener = (event) => (handler ? own.call(handler, target, event) : undefined);
  Object.defineProperty(target, `on${type}`, {
    get: () => handler,
    set(value) { handler = value; target.addEventListener(type, listener); onSet?.(); } });
}

let abort;
const usualReason = () => new DOMException('This operation was aborted', 'AbortError');

class AbortSignal extends EventTarget {
  aborted = false;
  reason;
  #sources = [this]; // For a signal from `any`, the plain ones that it follows.
  #followers = [];

  constructor() { super(); addHandler(own.seal(this, 'AbortSignal'), 'abort'); }
  throwIfAborted() { if (this.aborted) throw this.reason; }

  // Every follower is marked before any listener runs. A page takes them as they
  // were made, and Node as they were first listened to.
  static {
    abort = (source, reason) => {
      const followers = [...source.#followers];
      const listenedAt = (signal) => entriesOf(signal)[0]?.number ?? 0;
      if (!isPage) followers.sort((a, b) => listenedAt(a) - listenedAt(b));
      const signals = [source, ...followers].filter((signal) => !signal.aborted);
      for (const signal of signals) Object.assign(signal, { aborted: true, reason });
      for (const signal of signals) dispatch(signal, new Event('abort'));
      return source;
    };
  }
  static abort(reason = usualReason()) { return abort(new AbortSignal(), reason); }
  static timeout(delay) {
    if (!Number.isInteger(delay) || delay < 0) own.refuse(`AbortSignal.timeout(${delay})`);
    const signal = new AbortSignal();
    const message = isPage ? 'signal timed out' : 'The operation was aborted due to timeout';
    own.setTimeout(() => abort(signal, new DOMException(message, 'TimeoutError')), delay).unref?.();
    return signal;
  }
  static any(signals) {
    const signal = new AbortSignal();
    const aborted = [...signals].find((each) => each.aborted);
    if (aborted) return abort(signal, aborted.reason);
    signal.#sources = [...new Set([...signals].flatMap((each) => each.#sources))];
    for (const source of signal.#sources) source.#followers.push(signal);
    return signal;
  }
}

class AbortController {
  signal = new AbortSignal();
  abort(reason = usualReason()) { abort(this.signal, reason); }
}

return {
  DOMException, Event, CustomEvent, EventTarget, AbortSignal, AbortController,
  addHandler, callsFor, parents,
};
