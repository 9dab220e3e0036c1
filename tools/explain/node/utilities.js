// Node's errors, and the parts of util, path and process that need no C.
'use strict';
const own = this;

const needPath = (path) => needArgument('path', 'string', path);

/** Returns all but the last part of a path, and that part. */
function split(path, suffix) {
  if (needPath(path).endsWith('/') || path.includes('//') || suffix !== undefined) {
    own.refuse('splitting a path with a suffix, or with spare slashes,');
  }
  const slash = path.lastIndexOf('/');
  return [slash < 0 ? '.' : path.slice(0, slash) || '/', path.slice(slash + 1)];
}

function describe(value) {
  if (value == null) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor ? `an instance of ${value.constructor.name}`
      : own.inspect(value, { depth: -1 });
  }
  const isLong = typeof value === 'string' && value.length > 28;
  return `type ${typeof value} (${own.inspect(isLong ? `${value.slice(0, 25)}...` : value)})`;
}

function wrongType(name, type, value) {
  const message = `The "${name}" argument must be of type ${type}. Received ${describe(value)}`;
  return own.withCode(new TypeError(message), 'ERR_INVALID_ARG_TYPE');
}

function needArgument(name, type, value) {
  if (typeof value === type) return value;
  throw wrongType(name, type, value);
}

return {
  wrongType,
  needArgument,
  unheardError: (context) => (context instanceof Error ? context : Object.assign(
    own.withCode(new Error(`Unhandled error. (${own.inspect(context)})`), 'ERR_UNHANDLED_ERROR'),
    { context })),
  wrapReason: (reason) => Object.assign(new Error('This error originated either by throwing ' +
    'inside of an async function without a catch block, or by rejecting a promise which was ' +
    `not handled with .catch(). The promise rejected with the reason "${reason}".`),
  { code: 'ERR_UNHANDLED_REJECTION', name: 'UnhandledPromiseRejection' }),
  // The numbers are Node's on Linux and macOS, whatever this C library's are.
  noSuchFile: (syscall, path) => Object.assign(
    new Error(`ENOENT: no such file or directory, ${syscall} '${path}'`),
    { errno: -2, code: 'ENOENT', syscall, path }),
  isDirectory: () => Object.assign(new Error('EISDIR: illegal operation on a directory, read'),
    { errno: -21, code: 'EISDIR', syscall: 'read' }),
  stats: (size, isFile) =>
    own.seal({ size, isFile: () => isFile, isDirectory: () => !isFile }, 'Stats'),

  promisify(original) {
    needArgument('original', 'function', original);
    return own.promisedTimer(original) ?? Object.defineProperty(function (...given) {
      return new Promise((resolve, reject) => {
        const settle = (error, value) => (error ? reject(error) : resolve(value));
        own.call(original, this, ...given, settle);
      });
    }, 'name', { value: original.name });
  },
  // The tick keeps a throw in the callback from becoming a rejection.
  callbackify(original) {
    needArgument('original', 'function', original);
    const falsy = (reason) => Object.assign(new Error('Promise was rejected with falsy value'),
      { code: 'ERR_FALSY_VALUE_REJECTION', reason });
    return function (...given) {
      const callback = given.pop().bind(this);
      own.call(original, this, ...given).then(
        (value) => process.nextTick(callback, null, value),
        (reason) => process.nextTick(callback, reason || falsy(reason)));
    };
  },
  inherits(child, parent) {
    needArgument('ctor', 'function', child);
    needArgument('superCtor', 'function', parent);
    Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
    Object.setPrototypeOf(child.prototype, parent.prototype);
  },

  dirname: (path) => split(path)[0],
  basename: (path, suffix) => split(path, suffix)[1],
  resolve: (...parts) => own.normalize(parts.reduce(
    (path, part) => (needPath(part)[0] === '/' ? part : `${path}/${part}`), process.cwd())),
  join(...parts) {
    const joined = parts.filter(needPath).join('/');
    const path = own.normalize(joined);
    return joined.endsWith('/') && path !== '/' ? `${path}/` : path;
  },

  hrtime([seconds, nanoseconds] = [0, 0]) {
    const ns = Math.round(process.uptime() * 1e9) - seconds * 1e9 - nanoseconds;
    return [Math.floor(ns / 1e9), ns % 1e9];
  },
  // Node's own listener prints the warning, and it was added first.
  emitWarning(message, name = 'Warning', code) {
    if (typeof name !== 'string' || code) own.refuse('emitWarning with options or a code');
    const warning = message instanceof Error ? message
      : Object.assign(new Error(needArgument('warning', 'string', message)), { name });
    process.nextTick(() => {
      process.stderr.write(`(node) ${warning}\n`);
      process.emit('warning', warning);
    });
  },
};
