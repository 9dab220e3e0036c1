// The everyday assert. `own` has `inspect` and `withCode`.
'use strict';
const own = this;

class AssertionError extends Error {}
Object.defineProperty(AssertionError.prototype, 'name', { value: 'AssertionError' });

const show = (value) => own.inspect(value, { depth: 8 });
const isObject = (value) => typeof value === 'object' && value !== null;
const isPlain = (value) =>
  !isObject(value) && typeof value !== 'function' && !show(value).includes('\\n');

/**
 * Throws `given` if it is an error. Where Node's message has a diff or quotes
 * the source, `text` is not exact: it is shown if uncaught, but cannot be read.
 */
function raise(given, text, isExact, details) {
  if (given instanceof Error) throw given;
  const error = Object.assign(new AssertionError(text), { generatedMessage: given == null });
  Object.assign(own.withCode(error, 'ERR_ASSERTION'), details, { diff: 'simple' });
  if (!isExact) {
    error.stack = `${error}`;
    Object.defineProperty(error, 'message', {
      get: () => own.refuse("reading an assertion's message that has a diff or a quotation") });
  }
  throw error;
}

/** Whether each of `a` has a partner of its own in `b`. */
function pairsOff(a, b, isSame) {
  const left = [...b];
  return a.size === b.size && [...a].every((item) => {
    const index = left.findIndex((other) => isSame(item, other));
    return index >= 0 && left.splice(index, 1);
  });
}

const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

/** `open` holds the pairs that are being compared, so that a cycle ends. */
function isDeep(a, b, isStrict, open = []) {
  if (!isObject(a) || !isObject(b)) {
    return isStrict || isObject(a) || isObject(b) ? Object.is(a, b) : isLooselyEqual(a, b);
  }
  if (a === b || open.some((pair) => pair[0] === a && pair[1] === b)) return true;
  const isSame = (x, y) => isDeep(x, y, isStrict, [...open, [a, b]]);
  const tag = (value) => own.call(Object.prototype.toString, value);
  const keys = Object.keys(a);
  return tag(a) === tag(b) &&
    (!isStrict || Object.getPrototypeOf(a) === Object.getPrototypeOf(b)) &&
    (!Array.isArray(a) || a.length === b.length) &&
    (!(a instanceof Date) || a.getTime() === b.getTime()) &&
    (!(a instanceof Error) ||
      ['name', 'message', 'cause', 'errors'].every((key) => isSame(a[key], b[key]))) &&
    (!(a instanceof Map || a instanceof Set) || pairsOff(a, b, isSame)) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSame(a[key], b[key]));
}

/** A strict comparison shows both values, even after a message of the caller's. */
const strictly = (operator, adverb, holds) => (actual, expected, message) => {
  if (holds(actual, expected)) return;
  const [a, b] = [show(actual), show(expected)];
  const strings = [actual, expected].filter((value) => typeof value === 'string').length;
  const isShort = a.length + b.length - 2 * strings <= 12 && (actual !== 0 || expected !== 0);
  const body = isShort ? `\n${a} !== ${b}\n` : `+ actual - expected\n\n+ ${a}\n- ${b}\n`;
  raise(message, `${message ?? `Expected values to be strictly ${adverb}:`}\n${body}`,
    isPlain(actual) && isPlain(expected) && (isShort || strings < 2),
    { actual, expected, operator });
};

const comparing = (operator, holds) => (actual, expected, message) => {
  if (holds(actual, expected)) return;
  raise(message, message ?? `${show(actual)} ${operator} ${show(expected)}`,
    message != null || (operator.endsWith('=') && isPlain(actual) && isPlain(expected)),
    { actual, expected, operator });
};

const makeOk = () => function ok(actual, message) {
  if (actual) return;
  raise(message, message ?? 'The expression evaluated to a falsy value', message != null,
    { actual, expected: true, operator: '==' });
};

const NOTHING = Symbol('nothing was thrown');

function thrownBy(action) {
  own.needFunction(action);
  try { action(); } catch (error) { return error; }
  return NOTHING;
}

async function reasonOf(subject) {
  const promise = typeof subject === 'function' ? subject() : subject;
  if (typeof promise?.then !== 'function') own.refuse('asserting on what is not a promise');
  try { await promise; } catch (error) { return error; }
  return NOTHING;
}

/** `expected` is a class, a function that judges, or an object of properties. */
function fits(error, expected) {
  if (typeof expected === 'function') {
    return (expected.prototype !== undefined && error instanceof expected) ||
      (!Error.isPrototypeOf(expected) && expected !== Error && expected(error) === true);
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  return isObject(error) &&
    keys.every((key) => key in error && isDeep(error[key], expected[key], true));
}

function expectError(operator, noun, actual, expected, message) {
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  const details = { actual: actual === NOTHING ? undefined : actual, expected, operator };
  if (actual === NOTHING) {
    const name = expected?.name ? ` (${expected.name})` : '';
    raise('', `Missing expected ${noun}${name}${message ? `: ${message}` : '.'}`, true, details);
  } else if (expected != null && !fits(actual, expected)) {
    raise(message, message ?? `The ${noun} is not the one expected`, message != null, details);
  }
}

function expectNone(operator, noun, actual, expected, message) {
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (actual === NOTHING) return;
  if (expected && !fits(actual, expected)) throw actual;
  raise('', `Got unwanted ${noun}${message ? `: ${message}` : '.'}\n` +
    `Actual message: "${actual?.message}"`, true, { actual, expected, operator });
}

const assert = makeOk();
const shared = {
  AssertionError,
  ok: assert,
  strictEqual: strictly('strictEqual', 'equal', Object.is),
  notStrictEqual: comparing('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepStrictEqual: strictly('deepStrictEqual', 'deep-equal', (a, b) => isDeep(a, b, true)),
  notDeepStrictEqual: comparing('notDeepStrictEqual', (a, b) => !isDeep(a, b, true)),
  fail: (message) => raise(message, message ?? 'Failed', true,
    { actual: undefined, expected: undefined, operator: 'fail' }),
  ifError(actual) {
    if (actual == null) return;
    const text = typeof actual.message === 'string' ? actual.message : show(actual);
    raise('', `ifError got unwanted exception: ${text}`, true,
      { actual, expected: null, operator: 'ifError' });
  },
  throws: (action, ...rest) => expectError('throws', 'exception', thrownBy(action), ...rest),
  doesNotThrow: (action, ...rest) =>
    expectNone('doesNotThrow', 'exception', thrownBy(action), ...rest),
  async rejects(subject, ...rest) {
    expectError('rejects', 'rejection', await reasonOf(subject), ...rest);
  },
  async doesNotReject(subject, ...rest) {
    expectNone('doesNotReject', 'rejection', await reasonOf(subject), ...rest);
  },
  strict: makeOk(),
};

own.seal(Object.assign(shared.strict, shared, {
  equal: shared.strictEqual,
  notEqual: shared.notStrictEqual,
  deepEqual: shared.deepStrictEqual,
  notDeepEqual: shared.notDeepStrictEqual,
}), 'assert');

return own.seal(Object.assign(assert, shared, {
  equal: comparing('==', isLooselyEqual),
  notEqual: comparing('!=', (a, b) => !isLooselyEqual(a, b)),
  deepEqual: comparing('deepEqual', (a, b) => isDeep(a, b, false)),
  notDeepEqual: comparing('notDeepEqual', (a, b) => !isDeep(a, b, false)),
}), 'assert');
