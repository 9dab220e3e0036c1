const assert = require('node:assert');
const strict = require('node:assert/strict');
const holds = (check) => { try { check(); return 'y'; } catch (e) { return e.code === 'ERR_ASSERTION' ? 'n' : e.name; } };
const ring = () => { const link = { name: 'ring' }; link.next = link; return link; };
class Point { x = 1; }
const pairs = [
  [1, '1'], [NaN, NaN], [0, -0], [null, undefined], [[1, [2]], [1, [2]]], [[1], ['1']], [[], {}],
  [{ a: 1, b: 2 }, { b: 2, a: 1 }], [{ a: undefined }, {}], [new Point(), { x: 1 }], [ring(), ring()],
  [new Set([1, [2]]), new Set([[2], 1])], [new Map([[1, 2]]), new Map([[1, 3]])], [[1], 1],
  [new Date(1), new Date(2)], [new Error('a'), new Error('b')], [new Map(), new Set()], [new Map(), {}],
];
for (const name of ['equal', 'notEqual', 'strictEqual', 'notStrictEqual', 'deepEqual', 'notDeepEqual', 'deepStrictEqual']) {
  console.log(name, pairs.map(([a, b]) => holds(() => assert[name](a, b))).join(''));
}
console.log(pairs.map(([a, b]) => holds(() => strict.deepEqual(a, b))).join(''));

const boom = () => { throw Object.assign(new TypeError('boom'), { code: 7 }); };
console.log([undefined, TypeError, Error, RangeError, { code: 7 }, { message: 'bang' }, (e) => e.code === 7, () => 1]
  .map((expected) => holds(() => assert.throws(boom, expected))).join(''));
for (const check of [
  () => assert(0, 'mine'), () => assert.strictEqual(1, 2), () => assert.strictEqual('abc', 'abd', 'mine'),
  () => strict.equal(undefined, 12345), () => assert.equal(1, 2), () => assert.fail(), () => assert.ok(0, new RangeError('own')),
  () => assert.throws(() => {}, TypeError, 'why'), () => assert.doesNotThrow(boom), () => assert.ifError(new Error('x')),
]) {
  try { check(); } catch (e) { console.log(e.name, e instanceof assert.AssertionError, e.operator, JSON.stringify(e.message)); }
}

assert.rejects(async () => boom(), TypeError).then(() => console.log('rejected'));
assert.rejects(Promise.resolve()).catch((e) => console.log(e.message));
assert.doesNotReject(Promise.resolve()).then(() => console.log('fulfilled'));
[1, 2, 3, 4].reduce((chain, n) => chain.then(() => console.log('round', n)), Promise.resolve());
