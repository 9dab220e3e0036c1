// Usage: node drill_against_node.js LEARN COUNT
// Runs the first COUNT puzzles on this Node, and gives `learn` what each printed.
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

if (!process.version.startsWith('v24.')) {
  console.log('Skipped: the drill follows Node 24.');
  process.exit(0);
}

const [learn, count] = process.argv.slice(2);
const root = fs.mkdtempSync(join(tmpdir(), 'loopbook-drill-'));
const options = { encoding: 'utf8', env: { LOOPBOOK_ROOT: root } };
const drill = (seed, ...flags) =>
  spawnSync(learn, ['drill', '--seed', `${seed}`, ...flags], options);
const puzzles = new Set();

process.on('exit', () => fs.rmSync(root, { recursive: true }));
fs.mkdirSync(join(root, 'exercises/00-1-any'), { recursive: true });
fs.writeFileSync(join(root, 'exercises/00-1-any/README.md'), '# Any\n');

for (let seed = 0; seed < count; seed++) {
  const source = drill(seed, '--show').stdout;
  const lines = source.split('\n').length - 1;
  assert(lines >= 8 && lines <= 25, `seed ${seed} has ${lines} lines`);
  puzzles.add(source);
  fs.writeFileSync(join(root, 'puzzle.js'), source);

  const node = spawnSync(process.execPath, [join(root, 'puzzle.js')], options);
  const mark = drill(seed, '--answer', node.stdout);
  const agrees = source.startsWith('// A race')
    ? mark.status === 1 && mark.stdout.includes('That can happen')
    : mark.status === 0;
  assert(node.status === 0 && agrees, `seed ${seed}:\n${source}${mark.stdout}`);
}
console.log(`${count} puzzles agree with Node, and ${puzzles.size} differ.`);
assert(puzzles.size >= 0.9 * count);
