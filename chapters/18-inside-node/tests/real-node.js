// `learn node --real`, as a reader who has just finished chapter 6 meets it.
const assert = require('node:assert/strict');
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const book = process.cwd();
const learn = process.argv[2];
const root = fs.mkdtempSync(path.join(os.tmpdir(), 'real node '));
const turn = path.join(root, 'exercises/06-a-turn/turn.c');
const env = {
  ...process.env,
  LOOPBOOK_ROOT: root,
  LOOPBOOK_NODE: process.execPath,
};
const options = { cwd: root, env, encoding: 'utf8', timeout: 120000 };

function save(name, text, mode) {
  fs.writeFileSync(path.join(root, name), text, { mode });
  return name;
}

const real = (args, more) =>
  spawnSync(learn, ['node', '--real', ...args], { ...options, ...more });

function assertSameAsPlain(source, args = [], more = {}) {
  const words = [save('program.js', source), ...args];
  const plain = spawnSync(process.execPath, words, { ...options, ...more });
  const bridged = real(words, more);

  assert.notEqual(plain.stdout, '');
  for (const part of ['stdout', 'stderr', 'status', 'signal']) {
    assert.equal(bridged[part], plain[part]);
  }
}

function assertRefused(node, reason) {
  const words = [save('program.js', 'console.log("ran")')];
  const result = real(words, { env: { ...env, LOOPBOOK_NODE: node } });

  assert.deepEqual([result.status, result.stdout], [3, '']);
  assert.match(result.stderr, reason);
  assert.match(result.stderr, /conda-forge/);
}

/** Compares what `act` prints. It is given a socket whose peer reads nothing. */
const assertSameOnSocket = (act) =>
  assertSameAsPlain(`const net = require('net');
     const say = (label) => () => console.log(label);
     const server = net.createServer({ pauseOnConnect: true }, (theirs) => {
       process.once('beforeExit', () => theirs.destroy());
       server.close();
     });
     server.listen(0, '127.0.0.1', () => {
       const socket = net.connect(server.address().port, '127.0.0.1', () =>
         setTimeout(() => { ${act} }, 1));
     });`);

/** Returns all that the server printed. */
async function serve(flags, visit) {
  const file = `${book}/chapters/18-inside-node/samples/hello-server.js`;
  const server = spawn(learn, ['node', '--real', ...flags, file, '0'], options);
  const closed = once(server, 'close');
  let output = '';

  server.stdout.on('data', (chunk) => (output += chunk));
  try {
    while (!/http:.*\n/.test(output)) {
      assert.ok(server.exitCode === null && server.signalCode === null);
      await sleep(10);
    }
    await visit(output.match(/http:.*/)[0], () => output);
  } finally {
    server.kill('SIGINT');
  }
  assert.deepEqual(await closed, [null, 'SIGINT']);
  return output;
}

const refusals = {
  'no Node': () => assertRefused('./absent', /needs Node/),

  'a Node that ignores the bridge'() {
    const script = `#!/bin/sh
      unset LD_PRELOAD DYLD_INSERT_LIBRARIES
      exec "${process.execPath}" "$@"`;

    assertRefused(`./${save('deaf', script, 0o755)}`, /does not run on your/);
  },

  'a step that real Node has no use for'() {
    const result = real(['--with', '04-a', 'program.js']);

    assert.equal(result.status, 2);
    assert.match(result.stderr, /never call 04-a/);
  },
};

const runs = {
  'arguments, input, environment and exit code': () =>
    assertSameAsPlain(
      `console.log(process.argv.slice(2), process.cwd());
       console.log(process.env.LD_PRELOAD, process.env.LOOPBOOK_BRIDGE);
       process.stdin.pipe(process.stdout);
       process.exitCode = 7;`,
      ['--trace', '--with', 'two words', '--help', '--', ''],
      { input: 'some input\n' },
    ),

  'an uncaught error': () =>
    assertSameAsPlain(`process.on('exit', console.log);
       setTimeout(() => { throw 'thrown'; }, 1);`),

  signals: () =>
    assertSameAsPlain(`const timer = setInterval(() => {}, 60000);
       process.once('SIGHUP', (name) => {
         console.log(name);
         process.kill(process.pid, 'SIGTERM');
       });
       process.kill(process.pid, 'SIGHUP');`),

  'workers and children': () =>
    assertSameAsPlain(`const { Worker } = require('worker_threads');
       const { execFile, execSync } = require('child_process');
       const source = 'setTimeout(() => console.log("worker"), 5)';
       console.log(String(execSync('echo sync')));
       new Worker(source, { eval: true }).on('exit', () =>
         execFile(process.execPath, ['-p', '6 * 7'], console.log));`),

  "libuv's own timers": () =>
    assertSameAsPlain(`const fs = require('fs');
       fs.writeFileSync('watched', '');
       fs.watchFile('unwatched', { persistent: false, interval: 5 }, () => {});
       const writer = setInterval(fs.appendFileSync, 20, 'watched', 'x');
       fs.watchFile('watched', { interval: 5 }, () => {
         console.log('changed');
         clearInterval(writer);
         fs.unwatchFile('watched');
       });`),

  'a cancelled write calls back in the close phase'() {
    for (const phase of ['require("fs").stat(".", hangUp)', 'hangUp()']) {
      assertSameOnSocket(`socket.write(Buffer.alloc(2 ** 26), say('write'));
         function hangUp() {
           socket.on('close', say('close')).destroy();
           setImmediate(say('immediate'));
         }
         ${phase};`);
    }
  },

  'a pending callback waits for the next turn'() {
    for (const next of ['setImmediate(() => socket.destroy())', 'socket.destroy()']) {
      assertSameOnSocket(`const { port1 } = new MessageChannel();
         setImmediate(() => {
           socket.on('close', say('close')).end(say('finish'));
           net.connect('absent').on('error', say('no such pipe'));
           port1.close(() => { console.log('port closes'); ${next}; });
         });`);
    }
  },

  'a server answers, and sleeps between requests': async () => {
    const trace = await serve(['--trace'], async (url, output) => {
      const polls = () => output().match(/ poll +(wait|look)/g).length;

      assert.equal(await (await fetch(url)).text(), 'Hello from your loop\n');
      const before = polls();

      await sleep(500);
      assert.ok(polls() - before < 10);
    });

    assert.match(trace, /poll +watchers +run libuv/);
    assert.match(trace, /timers +timers +run timer/);
  },

  'a wrong turn shows, but only when it is asked for'() {
    const file = `${book}/chapters/18-inside-node/samples/after-a-read.js`;
    const right = fs.readFileSync(turn, 'utf8');
    const check = /.*hooks_run\(&loop->check\);\n/;
    const early = (prepare) => prepare + right.match(check)[0];

    fs.writeFileSync(
      turn,
      right.replace(check, '').replace(/.*&loop->prepare.*\n/, early),
    );
    const left = real([file]);

    assert.equal(left.stdout, 'read\nimmediate\ntimeout\n');
    assert.match(left.stderr, /06-a-turn has not passed/);
    assert.equal(
      real(['--with', '06-a', file]).stdout,
      'read\ntimeout\nimmediate\n',
    );
  },
};

async function tryAll(cases) {
  for (const [name, test] of Object.entries(cases)) {
    console.log(name);
    await test();
  }
}

async function main() {
  const solved = {
    '02-a-poll-backend': '02-poll-backend/backend_poll.c',
    '04-a-ticks': '04-next-tick/ticks.c',
    '06-a-turn': '06-stop-flag/turn.c',
    '06-b-run': '06-stop-flag/run.c',
  };

  for (const [step, file] of Object.entries(solved)) {
    const folder = `${root}/exercises/${step}`;

    fs.cpSync(`exercises/${step}`, folder, { recursive: true });
    fs.copyFileSync(`chapters/${file}`, `${folder}/${path.basename(file)}`);
  }
  await tryAll(refusals);
  if (process.config.variables.node_shared_libuv) {
    await tryAll(runs);
  } else {
    assertRefused(process.execPath, /does not run on your/);
    console.log('Skipped: this Node has libuv built in, and was refused.');
  }
}

main().finally(() => fs.rmSync(root, { recursive: true }));
