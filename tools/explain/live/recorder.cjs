// What `explain --live` has Node load before the program. It watches the
// program's prints and its end; callbacks.cjs watches the loop.
'use strict';

const channel = require('./channel.cjs');

/** Node's undocumented members are needed too. @type {any} */
const host = process;

/**
 * Sends a stream's output through the channel. It stays as lazy as Node's own,
 * since the time that the first print takes decides many races.
 * @param {typeof import('./callbacks.cjs')} callbacks
 * @param {'stdout' | 'stderr'} name
 */
function watchStream(callbacks, name) {
  const makeStream = Object.getOwnPropertyDescriptor(process, name)?.get;
  /** @type {any} */
  let stream;
  /** @type {(chunks: {chunk: any, encoding: any}[], done: () => void) => void} */
  const writeAll = (chunks, done) => {
    for (const { chunk, encoding } of chunks) {
      callbacks.recordPrint(Buffer.from(chunk, encoding), name === 'stderr');
    }
    done();
  };
  /** @type {(chunk: any, encoding: any, done: () => void) => void} */
  const write = (chunk, encoding, done) => writeAll([{ chunk, encoding }], done);
  const get = () => {
    if (stream) return stream;
    stream = Object.defineProperties(callbacks.unrecorded(() => makeStream?.call(process)),
      { _write: { value: write, writable: true }, _writev: { value: writeAll, writable: true } });
    // Node has made our pipe non-blocking, which would fail a large direct write.
    stream._handle?.setBlocking(true);
    return stream;
  };
  Object.defineProperty(process, name, { get });
}

/**
 * Follows the listeners of `process`, and the lines that add them.
 * @param {typeof import('./callbacks.cjs')} callbacks
 */
function watchListeners(callbacks) {
  const { look } = require('./places.cjs');
  const prototype = Object.getPrototypeOf(process);
  const events =
    /^(beforeExit|exit|uncaughtException(Monitor)?|unhandledRejection|rejectionHandled)$/;
  /** @type {WeakMap<Function, import('./places.cjs').Place | undefined>} */
  const places = new WeakMap();

  /** @type {(this: any, event: string | symbol, ...values: any[]) => boolean} */
  function emit(event, ...values) {
    const emitIt = () => Object.getPrototypeOf(prototype).emit.call(this, event, ...values);
    if (event === 'newListener') places.set(values[1], look().place);
    const listeners = events.test(String(event)) ? host.listeners(event) : [];
    if (listeners.length === 0) return emitIt();
    const place = listeners.length === 1 ? places.get(listeners[0]) : undefined;
    return callbacks.recordListeners(String(event), place, emitIt);
  }
  Object.defineProperty(prototype, 'emit', { value: emit, writable: true, configurable: true });
}

/**
 * Listeners would do as well, but the program could count or remove them.
 * @param {typeof import('./callbacks.cjs')} callbacks
 */
function watchEnd(callbacks) {
  const { look, originOf } = require('./places.cjs');
  const { reallyExit, _kill: kill, _fatalException: handleError } = host;
  /** @type {(cause: string, place?: import('./places.cjs').Place) => void} */
  const stop = (cause, place) => {
    callbacks.endCallback();
    callbacks.sweep();
    channel.send('stop', place?.line ?? 0, place ? `${cause}, from ${place.text},` : cause);
    channel.flush();
  };

  host.reallyExit = (/** @type {number} */ code) => {
    stop('A call of process.exit', look().place);
    reallyExit.call(process, code);
  };
  // The signal may be for this process, and then there is no later chance to look.
  host._kill = (/** @type {number} */ id, /** @type {number} */ signal) => {
    callbacks.sweep();
    channel.flush();
    return kill.call(process, id, signal);
  };
  host._fatalException = (/** @type {unknown} */ error, /** @type {boolean} */ isRejection) => {
    const place = originOf(error);
    callbacks.sendStep('throw', `nothing catches an error${place ? ` from ${place.text}` : ''}.`,
      { seen: { place } });
    callbacks.endCallback();
    /** @type {boolean | undefined} */
    let isHandled;
    try {
      return (isHandled = handleError.call(process, error, isRejection));
    } finally {
      if (isHandled === undefined) stop('A throw from a listener for uncaught errors');
      if (isHandled === false) stop('An uncaught error', place);
    }
  };
}

/** Takes us out of what the program can see, and of what `fork` passes on. */
function hide() {
  process.execArgv.splice(process.execArgv.indexOf('--require'), 2);
  for (const path of Object.keys(require.cache)) {
    if (path.startsWith(__dirname)) delete require.cache[path];
  }
}

function record() {
  if (!require('node:perf_hooks').performance.nodeTiming.uvMetricsInfo) {
    channel.send('stop', 0,
      `it needs Node 20.18 or 22.8, or later, and this is ${process.version}`);
    channel.flush();
    process.exit(1);
  }
  if (/\.[cm]?ts$/.test(process.argv[1]) && !host.features.typescript) {
    channel.send('note', '4', 0, `Node ${process.version} does not run TypeScript by itself. ` +
      'Name 22.18 or later in LOOPBOOK_NODE, or a loader in NODE_OPTIONS.');
  }
  const callbacks = require('./callbacks.cjs');
  watchStream(callbacks, 'stdout');
  watchStream(callbacks, 'stderr');
  watchListeners(callbacks);
  watchEnd(callbacks);
  hide();
  callbacks.start();
}

if (channel.open()) record();
