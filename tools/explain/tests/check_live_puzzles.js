// Checks that recording changes no order and no printed value: each puzzle must
// print, under `explain --live --json`, what it was recorded to print. A sample's
// NAME.live is a command and some lines of its report, which the book quotes.
//
//     node check_live_puzzles.js EXPLAIN
'use strict';

const { spawnSync } = require('node:child_process');
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { join, resolve } = require('node:path');

/** A busy machine can stall a run for longer than any puzzle allows for. */
const TRIES = 5;

const FOLDERS = [
  ...['classic', 'common', 'features'].map((set) => join(__dirname, 'puzzles', set)),
  ...['15-sockets', '16-signals-children', '17-diagnosis']
    .map((chapter) => join(__dirname, '../../../chapters', chapter, 'samples')),
];

const explain = resolve(process.argv[2]);
const env = { ...process.env, LOOPBOOK_NODE: process.execPath };

/** The recorded orders have no stack frames. */
const asOrder = (lines) =>
  lines.join('\n').replace(/\n +(at |\.\.\. \d+ lines matching).*?( \{|,)?$/gm, '$2').replaceAll('\n', ' | ');

function runLive(cwd, name) {
  const { stdout } = spawnSync(explain, ['--live', '--json', name], { cwd, env, maxBuffer: 1e8 });
  const [{ output, exitCode }] = JSON.parse(stdout).orders;
  return `${asOrder(output.filter((line) => !line.error).map((line) => line.text))} (${exitCode})`;
}

function runPlain(cwd, name) {
  const { stdout, status } = spawnSync(process.execPath, [name], { cwd });
  return `${asOrder([`${stdout}`.replace(/\n$/, '')])} (${status})`;
}

/** Another version of Node may differ from the record, so its own runs count too. */
function agrees(cwd, name) {
  const stem = join(cwd, name.replace(/\.m?js$/, ''));
  const code = existsSync(`${stem}.exit`) ? Number(readFileSync(`${stem}.exit`)) : 0;
  const known = readFileSync(`${stem}.orders`, 'utf8').replace(/\n$/, '').split('\n')
    .map((order) => `${order} (${code})`);
  const got = [];
  while (got.length < TRIES) {
    got.push(runLive(cwd, name));
    if (!known.includes(got.at(-1))) known.push(runPlain(cwd, name));
    if (known.includes(got.at(-1))) return true;
  }
  console.log(`FAIL ${name}\n  Node: ${known.at(-1)}\n  live: ${got.at(-1)}`);
  return false;
}

/** Each of the quoted lines must be there, in order, though numbers may differ. */
function isQuotedTruly(cwd, name) {
  const blur = (text) => text.replace(/(?<!line |\d)\d+/g, 'N').replace(/\s+/g, ' ').trim();
  const quoted = readFileSync(join(cwd, name), 'utf8').split('\n...\n').slice(1).map(blur);
  let report = '';
  for (let tries = 0; tries < TRIES; tries++) {
    report = blur(`${spawnSync(explain, ['--live', name.replace(/live$/, 'js')], { cwd, env }).stdout}`);
    let from = 0;
    if (quoted.length > 0 && quoted.every((part) => (from = report.indexOf(part, from)) >= 0)) return true;
  }
  console.log(`FAIL ${name}\n  live: ${report}`);
  return false;
}

if (!performance.nodeTiming.uvMetricsInfo) {
  console.log(`Skipped: Node ${process.versions.node} does not count its loop's turns.`);
} else {
  const results = FOLDERS.flatMap((cwd) => readdirSync(cwd).flatMap((name) =>
    (/\.m?js$/.test(name) ? agrees(cwd, name) : name.endsWith('.live') ? isQuotedTruly(cwd, name) : [])));
  console.log(`${results.filter(Boolean).length} of ${results.length} agree.`);
  process.exitCode = results.length > 0 && results.every(Boolean) ? 0 : 1;
}
