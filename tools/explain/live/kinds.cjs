// What each of Node's async resources is, and what its kind says about the loop.
'use strict';

/**
 * @typedef {object} Kind
 * @property {string} noun
 * @property {string} queue
 * @property {string} phase "" if it runs in a drain; "?" if its kind cannot tell.
 */

/** @type {[RegExp, string, string, string][]} Types, noun, queue and phase. */
const KINDS = [
  [/^TickObject$/, 'tick', 'ticks', ''],
  [/^(Microtask|PROMISE)$/, 'microtask', 'microtasks', ''],
  [/^Timeout$/, 'timeout', 'timeouts', 'timers'],
  [/^Immediate$/, 'immediate', 'immediates', 'check'],
  [/^(FSREQ|FILEHANDLECLOSE)/, 'file request', 'pool', 'poll'],
  [/^GET(ADDR|NAME)INFO/, 'name lookup', 'pool', 'poll'],
  [/^HTTP(INCOMINGMESSAGE|CLIENTREQUEST)$/, 'HTTP message', 'handles', 'poll'],
  [/REQUEST$/, 'crypto job', 'pool', 'poll'],
  [/^ZLIB$/, 'compression', 'handles', 'poll'],
  // libuv reports these in poll, or else in a pending phase.
  [/CONNECTWRAP$/, 'connect', 'requests', '?'],
  [/^(WRITE|SHUTDOWN|UDPSEND)WRAP$/, 'write', 'requests', '?'],
  [/^QUERYWRAP$/, 'DNS query', 'requests', '?'],
  [/SERVERWRAP$/, 'server', 'handles', 'poll'],
  [/^(TCP|UDP)WRAP$/, 'socket', 'handles', 'poll'],
  [/^PIPEWRAP$/, 'pipe', 'handles', 'poll'],
  [/^TTYWRAP$/, 'terminal', 'handles', 'poll'],
  [/^PROCESSWRAP$/, 'child process', 'handles', 'poll'],
  [/^SIGNALWRAP$/, 'signal listener', 'handles', 'poll'],
  [/^MESSAGEPORT$/, 'message port', 'handles', 'poll'],
  [/^(FSEVENTWRAP|STATWATCHER)$/, 'file watcher', 'handles', 'poll'],
  [/^WORKER$/, 'worker', 'handles', '?'],
];

/** @type {Map<string, Kind>} */
const known = new Map();

/**
 * @param {string} type As async_hooks names it.
 * @returns {Kind}
 */
function kindOf(type) {
  let kind = known.get(type);
  if (kind === undefined) {
    const [, noun, queue, phase] = KINDS.find(([types]) => types.test(type)) ??
      [null, `${type} callback`, 'handles', '?'];
    known.set(type, (kind = { noun, queue, phase }));
  }
  return kind;
}

/**
 * Streams and ports also call back in the close phase. By then a stream has no
 * descriptor; a port only has no reference, as it may not have had before.
 * @param {Kind} kind
 * @param {any} resource
 * @returns {string} The phase of a callback that is beginning.
 */
function phaseOf({ noun, phase }, resource) {
  if (/^(socket|pipe|terminal)$/.test(noun) && resource.fd < 0) return 'close';
  return noun === 'message port' && !resource.hasRef() ? '?' : phase;
}

/**
 * @param {Kind} kind
 * @param {any} resource
 * @returns {boolean} Whether it waits for the loop, and so may keep that alive.
 */
function canHold(kind, resource) {
  return kind.phase !== '' &&
    (kind.queue !== 'handles' || kind.noun === 'compression' || 'hasRef' in resource);
}

/**
 * No public call gives this for one resource, so it reads Node's own fields.
 * @param {Kind} kind
 * @param {any} resource One that canHold().
 * @param {boolean} hasRun
 * @returns {'gone' | 'idle' | 'holding'}
 */
function stateOf(kind, resource, hasRun) {
  if (resource._destroyed || resource.getAsyncId?.() === -1) return 'gone';
  if (hasRun && resource._idleNext === null && !resource._repeat) return 'gone'; // It is running.
  if (kind.noun === 'compression') {
    // Its stream lets go of it on closing, and it has a buffer while the pool has a job.
    const owner = Object.getOwnPropertySymbols(resource)
      .find((key) => key.description === 'owner_symbol');
    return !owner || !resource[owner]._handle ? 'gone' : resource.buffer ? 'holding' : 'idle';
  }
  if (!('hasRef' in resource)) {
    const wasSynchronous = kind.noun === 'crypto job' && !resource.ondone;
    return hasRun || wasSynchronous ? 'gone' : 'holding';
  }
  const isPaused = 'readStart' in resource && !resource.reading && !resource.onconnection;
  const isShut = resource.fd < 0; // Not yet bound, or closing.
  return resource.hasRef() && !isPaused && !isShut ? 'holding' : 'idle';
}

module.exports = { canHold, kindOf, phaseOf, stateOf };
