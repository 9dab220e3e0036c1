// Checks that every name that Node has on a built-in object either works in
// explain or is listed in builtins/gaps.txt, and so is refused.
//
//     node check_gaps.js EXPLAIN
//
// It prints the names that are neither, ready to be added to that list.
'use strict';

const { execFileSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { join } = require('node:path');

/** The Node whose names the list holds. Any other has names of its own. */
const LISTED_NODE = { major: 24, minor: 16 };

const classes = [
  'Object', 'Function', 'Symbol', 'Error', 'Array', 'String', 'Number',
  'Boolean', 'Map', 'Set', 'Date', 'Promise',
];
const modules = [
  'fs', 'fs/promises', 'timers', 'timers/promises', 'util', 'path',
  'perf_hooks', 'url', 'crypto', 'assert', 'async_hooks',
];
const others = [
  'globalThis', 'Math', 'JSON', 'console', 'performance', 'process',
  'process.hrtime', 'process.stdout', 'require', 'module',
];

/**
 * Each owner's name in gaps.txt, and an expression that gives it.
 * @type {string[][]}
 */
const owners = [
  ...classes.flatMap((name) => [name, `${name}.prototype`]).map((x) => [x, x]),
  ...others.map((name) => [name, name]),
  ...modules.map((name) => [name, `require('${name}')`]),
  ['Iterator.prototype', '[].values()'],
  ['AsyncGenerator.prototype', '(async function* () {})()'],
  ['EventEmitter', "require('events')"],
  ['EventEmitter.prototype', "new (require('events'))()"],
  ['AsyncLocalStorage.prototype', "new (require('async_hooks').AsyncLocalStorage)()"],
  ['AsyncResource', "new (require('async_hooks').AsyncResource)('type')"],
  ['Timeout.prototype', 'setTimeout(() => {})'],
  ['Immediate.prototype', 'setImmediate(() => {})'],
  ['Buffer', "require('fs').readFileSync(__filename)"],
  ['Stats', "require('fs').statSync(__filename)"],
  ['util.promisify', "require('util').promisify"],
  ['util.inspect', "require('util').inspect"],
];

/**
 * Lists an object and its prototypes, short of those that all things share.
 * It runs in explain too.
 * @param {object} start
 * @returns {object[]}
 */
function chainOf(start) {
  const next = Object.getPrototypeOf(start);
  const isShared = [null, Object.prototype, Function.prototype].includes(next);
  return isShared ? [start] : [start, ...chainOf(next)];
}

/**
 * @param {string} table The text of gaps.txt.
 * @param {string} owner
 * @returns {string[]} The names that are listed for the owner.
 */
function listedFor(table, owner) {
  const rows = table.replaceAll('\n  ', ' ').split('\n');
  return rows.find((row) => row.startsWith(`${owner}: `))?.split(' ') ?? [];
}

/**
 * @param {string} expression
 * @param {string[]} listed
 * @returns {string} The names that explain neither has nor lists.
 */
function findUnlisted(expression, listed) {
  const names = chainOf(eval(expression))
    .flatMap((link) => Object.getOwnPropertyNames(link))
    .filter((name) => !listed.includes(name) && !/^\d/.test(name));
  const puzzle = `${chainOf}
    const chain = chainOf(${expression});
    console.log(${JSON.stringify([...new Set(names)])}
      .filter((name) => !chain.some((link) => Object.hasOwn(link, name)))
      .join(' '));`;
  return execFileSync(process.argv[2], ['--plain', '-'], { input: puzzle })
    .toString()
    .trim();
}

const [major, minor] = process.versions.node.split('.').map(Number);
const skipped =
  `Skipped: the list is of Node ${LISTED_NODE.major}.${LISTED_NODE.minor}'s ` +
  `names, and this is ${process.versions.node}.`;

if (major !== LISTED_NODE.major) {
  console.log(skipped);
} else {
  const table = readFileSync(join(__dirname, '../builtins/gaps.txt'), 'utf8');
  const rows = owners.flatMap(([owner, expression]) => {
    const unlisted = findUnlisted(expression, listedFor(table, owner));
    return unlisted === '' ? [] : [`${owner}: ${unlisted}`];
  });
  if (rows.length > 0) {
    console.log(rows.join('\n'));
    if (minor === LISTED_NODE.minor) process.exitCode = 1;
    else console.log(skipped);
  }
}
