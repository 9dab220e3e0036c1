// Runs every recorded puzzle, and the samples of chapter 15 on, through the
// bridge that is named. Each must give one of its recorded orders.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

// On the real clock, a long enough stall reorders any two timers.
const TRIES = 5;
// The recordings leave these out, since they name one machine's files.
const STACK_FRAMES = /\n +at .*(:\d+:\d+\)?|\(<anonymous>\))/g;

// LD_PRELOAD cannot quote a path, so the bridge goes by its descriptor.
const bridge = fs.openSync(process.argv[2]);
const run = (args, request) =>
  spawnSync(process.execPath, args, {
    encoding: 'utf8',
    timeout: 30000,
    stdio: ['ignore', 'pipe', 'pipe', bridge],
    env: { ...process.env, LD_PRELOAD: '/dev/fd/3', LOOPBOOK_BRIDGE: request },
  });

const within = (folder) =>
  fs.readdirSync(folder).map((name) => path.join(folder, name));
const beside = (script, suffix) => script.replace(/\.m?js$/, suffix);
const read = (file) => fs.readFileSync(file, 'utf8').replace(/\r|\n$/g, '');

function outcome({ stdout, status }) {
  const lines = stdout.replace(STACK_FRAMES, '').replace(/\n$/, '');

  return `${lines.replaceAll('\n', ' | ')}, exit code ${status}`;
}

function agrees(script) {
  const exit = beside(script, '.exit');
  const code = fs.existsSync(exit) ? read(exit) : 0;
  const allowed = read(beside(script, '.orders'))
    .split('\n')
    .map((order) => `${order}, exit code ${code}`);
  let got;

  for (let i = 0; i < TRIES; i++) {
    got = outcome(run([script], ''));
    if (allowed.includes(got)) return true;
    // The recordings are Node 24's. Another Node must agree with itself.
    if (!process.version.startsWith('v24.')) {
      const options = { encoding: 'utf8', timeout: 30000 };

      if (got === outcome(spawnSync(process.execPath, [script], options))) {
        console.log(`${script} differs, as it does without the bridge.`);
        return true;
      }
    }
  }
  console.log(`${script} printed\n  ${got}`);
  return false;
}

if (!process.config.variables.node_shared_libuv) {
  console.log('Skipped: this Node has libuv built in.');
  process.exit();
}
if (!run(['--eval', '0'], 'prove').stdout.includes('our uv_run')) {
  throw new Error('Node does not call the bridge');
}
const scripts = [
  ...within('tools/explain/tests/puzzles').filter((f) => !/browser$/.test(f)),
  ...within('chapters')
    .filter((folder) => parseInt(path.basename(folder)) >= 15)
    .map((folder) => path.join(folder, 'samples')),
]
  .flatMap(within)
  .filter((f) => /\.m?js$/.test(f) && fs.existsSync(beside(f, '.orders')));
const agreed = scripts.filter(agrees).length;

console.log(`${agreed} of ${scripts.length} agree.`);
process.exitCode = agreed > 0 && agreed === scripts.length ? 0 : 1;
