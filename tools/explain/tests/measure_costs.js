// Measures the costs in machine/costs.c and node/threads.c, on this Node.
//
//     node measure_costs.js
//
// Each is timed in fresh processes whose output is a pipe. It prints the least
// and the median, in ms; on a busy machine, trust the least.
'use strict';

const { spawnSync } = require('node:child_process');
const { mkdtempSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const RUNS = 7;
const PRINT = "console.log('a')";
const hash = (digest) => `crypto.pbkdf2Sync('a', 'b', 1e5, 20, '${digest}'); done()`;

/** What to call it, what to do first, and the code that is timed up to `done`. */
const chores = [
  ['nothing', '', 'done()'],
  ['first print', '', `${PRINT}; done()`],
  ['next 10 prints', PRINT, `for (let i = 0; i < 10; i++) ${PRINT}; done()`],
  ['next 100 prints', PRINT, `for (let i = 0; i < 100; i++) ${PRINT}; done()`],
  ['first object printed', PRINT, 'console.log({ a: [1] }); done()'],
  ['first setTimeout', '', 'setTimeout(() => {}); done()'],
  ['to the first immediate', '', 'setImmediate(done)'],
  ['the same, past a drain', '', 'process.nextTick(() => {}); setImmediate(done)'],
  ['stat', '', "require('fs').stat(__filename, done)"],
  ['whole read', '', "require('fs').readFile(__filename, done)"],
  ...['null', "'utf8'"].map((encoding) => [`4 MB read as ${encoding}`,
    "const fs = require('fs'), big = `${__filename}.txt`; fs.writeFileSync(big, 'a'.repeat(4e6))",
    `fs.readFileSync(big, ${encoding}); done()`]),
  ...['fs/promises', 'crypto', 'perf_hooks'].map((name) =>
    [`require ${name}`, '', `require('${name}'); done()`]),
  ['first local time', '', 'new Date().toLocaleTimeString(); done()'],
  ...[1e3, 1e5].flatMap((count) => [
    [`${count} ticks`, 'let n = 0', `(function f() { ++n < ${count} ? process.nextTick(f) : done(); })()`],
    [`${count} awaits`, '', `(async () => { for (let i = 0; i < ${count}; i++) await 0; done(); })()`]]),
  ...[1e3, 1e5].map((count) =>
    [`${count} immediates`, 'let n = 0', `(function f() { ++n < ${count} ? setImmediate(f) : done(); })()`]),
  ['1e5 objects', 'const kept = []', 'for (let i = 0; i < 1e5; i++) kept.push({ i }); done()'],
  ['1e5 errors', '', "for (let i = 0; i < 1e5; i++) new Error('a'); done()"],
  ['1e5 throws', '', 'for (let i = 0; i < 1e5; i++) try { throw i; } catch {} done()'],
  ...[1e6, 1e8].map((laps) => [`${laps} laps`, '', `for (let i = 0; i < ${laps}; i++); done()`]),
  ['1e6 sums, of 15 steps', 'let sum = 0', 'for (let i = 0; i < 1e6; i++) sum += i; done()'],
  ...['sha1', 'sha256', 'sha512'].map((digest) =>
    [`1e5 rounds of ${digest}`, "const crypto = require('crypto')", hash(digest)]),
];

const scratch = mkdtempSync(join(tmpdir(), 'costs-'));
const path = join(scratch, 'chore.js');

for (const [name, before, timed] of chores) {
  writeFileSync(path, `process.hrtime(); ${before}; const start = process.hrtime(); ${timed};
    function done() {
      const [s, ns] = process.hrtime(start);
      require('fs').writeSync(2, String(s * 1e3 + ns / 1e6));
    }`);
  const times = Array.from({ length: RUNS }, () => Number(spawnSync(process.execPath, [path]).stderr));
  times.sort((a, b) => a - b);
  console.log(name.padEnd(24), times[0].toFixed(2), times[RUNS >> 1].toFixed(2));
}
rmSync(scratch, { recursive: true });
