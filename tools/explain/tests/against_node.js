// Makes up programs from the hardest parts of the language (async generators,
// thenables, `finally`, printing) and compares explain's output with Node's.
//
//     node against_node.js EXPLAIN COUNT [FIRST_SEED]
//
// The programs use no timers, so each has one order. tools/oracle tests those.
'use strict';

const { spawnSync } = require('node:child_process');
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

/** Older engines count some rounds, and print some values, differently. */
const MODELLED_NODE = 24;

/**
 * Each capital in angle brackets is replaced by a rule of that name, and each
 * `@` by a new number. Deep down, only the first three rules are used.
 * @type {Record<string, string[]>}
 */
const grammar = {
  // An expression.
  E: [
    '@', 'Promise.resolve(@)', 'log(@)', 'Promise.reject(@)',
    '({ then(ok) { log(@); ok(<E>) } })', 'new Promise((ok) => ok(<E>))',
    'new Promise((ok) => process.nextTick(() => ok(<E>)))',
    'new Promise((ok) => setImmediate(() => ok(<E>)))',
    'Promise.resolve(<E>).then((v) => (log(@, v), <E>))',
    'Promise.resolve(<E>).catch((v) => (log(@, v), <E>))',
    'Promise.resolve(<E>).finally(() => <E>)',
    'Promise.all([<E>, <E>])', 'Promise.allSettled([<E>, <E>])',
    'Promise.race([<E>, <E>])', 'Promise.any([<E>, @])',
    '(async () => { <S> <S> })()', '(async () => { <S> <S> })()',
    'drive(<G>)',
  ],
  // A statement in an async function.
  S: [
    'log(@);', 'await @;', 'log(@, await <E>);', 'return <E>;', 'throw @;',
    'try { <S> <S> } catch (e) { log(@, e); <S> }',
    'try { <S> } finally { <S> }',
    'for await (const v of <I>) { log(@, v); <S> }',
    'for await (const v of <I>) { log(@, v); break }',
    'process.nextTick(log, @);', 'queueMicrotask(() => log(@));',
  ],
  // A statement in an async generator.
  Y: [
    'yield @;', 'log(@, yield <E>);', '<S>', 'log(@, yield* <G>);',
    'try { <Y> <Y> } finally { <Y> }', 'try { <Y> } catch (e) { <Y> }',
  ],
  G: Array(3).fill('(async function* () { <Y> <Y> })()'),
  I: ['[<E>, <E>]', '[]', '<G>', '<G>'],
  // A value to print.
  V: [
    '@', "'s'.repeat(@ % 23)", '[null, -1.5, true, "中文", undefined][@ % 5]',
    '[<V>, <V>]', '[<V>, <V>, <V>, <V>, <V>, <V>, <V>, <V>]',
    '{ a: <V>, "b c": <V>, longer_name_@: <V> }', '{ k: <V> }', '[]',
    'new Map([[<V>, <V>]])', 'new Set([<V>, <V>])', 'Promise.resolve(<V>)',
    'Array.from({ length: @ % 130 }, (_, i) => i ** (@ % 4))',
    'Array(@ % 30).fill(<V>)', 'function f@() {}',
    'Object.assign(new (class K {})(), { v: <V> })',
  ],
};

const prelude = `
const log = (...values) => console.log(...values);
const watch = (p) => Promise.resolve(p).then((v) => log('ok', v), (e) => log('no', e));
const drive = (g) => [g.next(), g.next(1), g.throw(2), g.return(3)].map(watch)[1];
process.on('unhandledRejection', (reason) => log('unhandled', reason));
(async () => { for (let i = 0; i < 30; i++) { await 0; log('round') } })();
`;

/**
 * @param {number} seed
 * @returns {string} A program, which is the same for the same seed.
 */
function makeProgram(seed) {
  let state = seed * 7919 + 1;
  let label = seed;
  /** @type {(limit: number) => number} */
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  /** @type {(text: string, depth: number) => string} */
  const expand = (text, depth) =>
    text.replace(/<([A-Z])>/g, (_, name) => {
      const rules = grammar[name];
      const count = depth > 8 ? 1 : depth > 3 ? 3 : rules.length;
      return expand(rules[below(count)], depth + 1);
    });
  const body = expand('watch(<E>);\nlog(<V>);\n'.repeat(6), 0);
  return prelude + body.replace(/@/g, () => String(++label));
}

/**
 * @param {string} folder Where to put the program.
 * @param {number} seed
 * @returns {boolean} Whether Node and explain agree.
 */
function agree(folder, seed) {
  const path = join(folder, 'program.js');
  const program = makeProgram(seed);
  writeFileSync(path, program);
  const [node, ours] = [
    spawnSync(process.execPath, [path]),
    spawnSync(process.argv[2], ['--plain', path]),
  ].map(({ status, stdout }) => `${stdout}exit ${status}`.split('\n'));
  const line = node.findIndex((text, index) => text !== ours[index]);
  if (line >= 0) {
    console.log(`Seed ${seed}, line ${line + 1} of the output of:${program}`);
    console.log(`Node:    ${node[line]}\nexplain: ${ours[line]}\n`);
  }
  return line < 0;
}

if (parseInt(process.versions.node) !== MODELLED_NODE) {
  console.log(`Skipped: this needs Node ${MODELLED_NODE}.`);
} else {
  const [count, first = 1] = process.argv.slice(3).map(Number);
  const folder = mkdtempSync(join(tmpdir(), 'explain-'));
  const seeds = Array.from({ length: count }, (_, index) => first + index);
  const agreed = seeds.filter((seed) => agree(folder, seed)).length;
  rmSync(folder, { recursive: true });
  console.log(`${agreed} of ${count} programs agree.`);
  process.exitCode = agreed === count ? 0 : 1;
}
