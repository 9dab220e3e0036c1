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
  /** @type {object | undefined} */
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
  const get = () => (stream ??= Object.defineProperties(
    callbacks.unrecorded(() => makeStream?.call(process)),
    { _write: { value: write, writable: true }, _writev: { value: writeAll, writable: true } },
  ));
  Object.defineProperty(process, name, { get });
}

/**
 * Listeners would do as well, but the program could count or remove them.
 * @param {typeof import('./callbacks.cjs')} callbacks
 */
function watchEnd(callbacks) {
  const { look, originOf } = require('./places.cjs');
  const { reallyExit, _fatalException: handleError } = host;
  /** @type {(cause: string, place?: import('./places.cjs').Place) => void} */
  const stop = (cause, place) => {
    callbacks.sweep();
    channel.send('stop', place?.line ?? 0, place ? `${cause}, from ${place.text},` : cause);
    channel.flush();
  };

  host.reallyExit = (/** @type {number} */ code) => {
    stop('A call of process.exit', look().place);
    reallyExit.call(process, code);
  };
  host._fatalException = (/** @type {unknown} */ error, /** @type {boolean} */ isRejection) => {
    const place = originOf(error);
    callbacks.sendStep('throw', `nothing catches an error${place ? ` from ${place.text}` : ''}.`,
      { seen: { place } });
    const isHandled = handleError.call(process, error, isRejection);
    callbacks.endCallback();
    if (!isHandled) stop('An uncaught error', place);
    return isHandled;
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
  watchEnd(callbacks);
  hide();
  callbacks.start();
}

if (channel.open()) record();
