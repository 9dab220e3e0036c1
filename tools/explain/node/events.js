// EventEmitter. It schedules nothing: `emit` calls its listeners at once.
'use strict';
const own = this;

const limits = new Map();

const listenersOf = (emitter, event) => own.events(emitter)[event] ?? [];

/** Returns the puzzle's own function, whether or not `once` has wrapped it. */
const unwrap = (listener) => listener.listener ?? listener;

/** A change makes a new array, so an `emit` in progress is not disturbed. */
function store(emitter, event, listeners) {
  if (listeners.length > 0) own.events(emitter)[event] = listeners;
  else delete own.events(emitter)[event];
  own.changed(emitter);
}

function announce(emitter, news, event, listener) {
  if (own.events(emitter)[news]) emitter.emit(news, event, unwrap(listener));
}

function remove(emitter, event, listener) {
  own.needArgument('listener', 'function', listener);
  const old = listenersOf(emitter, event);
  const index = old.findLastIndex((each) => each === listener || unwrap(each) === listener);
  if (index >= 0) {
    store(emitter, event, old.filter((each, i) => i !== index));
    announce(emitter, 'removeListener', event, listener);
  }
  return emitter;
}

function add(emitter, event, listener, isFirst) {
  announce(emitter, 'newListener', event, own.needArgument('listener', 'function', listener));
  const old = listenersOf(emitter, event);
  const most = limits.get(emitter) ?? 10;
  store(emitter, event, isFirst ? [listener, ...old] : [...old, listener]);
  if (most > 0 && old.length === most) {
    process.emitWarning(`Possible EventEmitter memory leak detected. ${most + 1} ` +
      `${String(event)} listeners added to [${emitter.constructor.name}]. MaxListeners is ` +
      `${most}. Use emitter.setMaxListeners() to increase limit`, 'MaxListenersExceededWarning');
  }
  return emitter;
}

function wrapOnce(emitter, event, listener) {
  let isSpent = false;
  const wrapper = (...given) => {
    if (isSpent) return;
    isSpent = true;
    emitter.removeListener(event, wrapper);
    own.call(listener, emitter, ...given);
  };
  wrapper.listener = own.needArgument('listener', 'function', listener);
  return wrapper;
}

return {
  on(event, listener) { return add(this, event, listener); },
  addListener(event, listener) { return add(this, event, listener); },
  prependListener(event, listener) { return add(this, event, listener, true); },
  once(event, listener) { this.on(event, wrapOnce(this, event, listener)); return this; },
  prependOnceListener(event, listener) {
    return this.prependListener(event, wrapOnce(this, event, listener));
  },
  off(event, listener) { return remove(this, event, listener); },
  removeListener(event, listener) { return remove(this, event, listener); },
  emit(event, ...given) {
    const listeners = listenersOf(this, event);
    if (listeners.length === 0 && event === 'error') throw own.unheardError(given[0]);
    for (const listener of listeners) own.call(listener, this, ...given);
    return listeners.length > 0;
  },
  eventNames() { return own.allKeys(own.events(this)); },
  listeners(event) { return listenersOf(this, event).map(unwrap); },
  listenerCount(event, listener) {
    return listenersOf(this, event).filter((each) => !listener || unwrap(each) === listener).length;
  },
  setMaxListeners(most) { limits.set(this, most); return this; },
  removeAllListeners(...events) {
    if (own.events(this).removeListener) own.refuse('removeAllListeners, watched for removal,');
    for (const event of events.length > 0 ? [events[0]] : own.allKeys(own.events(this))) store(this, event, []);
    return this;
  },
  // `events.once`. Node's too is an async function that returns a promise.
  async promiseOnce(emitter, event) {
    return new Promise((resolve, reject) => {
      if (!emitter.on) return emitter.addEventListener(event, (...given) => resolve(given), { once: true });
      const onError = (error) => { remove(emitter, event, onEvent); reject(error); };
      const onEvent = (...given) => { remove(emitter, 'error', onError); resolve(given); };
      emitter.once(event, onEvent);
      if (event !== 'error') emitter.once('error', onError);
    });
  },
};
