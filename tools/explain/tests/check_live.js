// Runs `explain --live` on small programs, on the Node that runs this.
//
//     node check_live.js EXPLAIN
'use strict';

const assert = require('node:assert/strict');
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { dirname, join, resolve } = require('node:path');

if (!performance.nodeTiming.uvMetricsInfo) {
  console.log(`Skipped: Node ${process.versions.node} does not count its loop's turns.`);
  process.exit();
}

const explain = resolve(process.argv[2]);
const folder = fs.mkdtempSync(join(tmpdir(), 'live test '));
const scratch = join(folder, 'scratch');
const options = {
  cwd: folder, encoding: 'utf8', maxBuffer: 1e8,
  env: { ...process.env, LOOPBOOK_NODE: process.execPath, TMPDIR: scratch, NO_COLOR: '1', FORCE_COLOR: undefined },
};
const block = (ms) => `for (const end = Date.now() + ${ms}; Date.now() < end;);`;

function save(name, ...lines) {
  fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
  fs.writeFileSync(join(folder, name), lines.join('\n'));
  return name;
}

const live = (...words) => spawnSync(explain, ['--live', ...words], options);
const rowsOf = ({ stdout }) => stdout.match(/^ {0,3}\d+  .*/gm).map((row) => row.trim().replace(/ +/g, ' '));
const holdersIn = (said) => [...said.matchAll(/^Still keeping the process alive: (.*)\.$/gm)].map((found) => found[1]);

function record(...words) {
  const recording = JSON.parse(live('--json', ...words).stdout);
  const [order] = recording.orders;
  return { ...recording, ...order, said: order.notes.map((note) => note.text).join('\n') };
}

/** Sends Ctrl-C's signal each time that the program prints "ready". */
async function interrupt(name) {
  const child = spawn(explain, ['--live', name], options);
  let report = '';
  child.stdout.on('data', (text) => {
    if (!report.includes('ready') && (report + text).includes('ready')) child.kill('SIGINT');
    report += text;
  });
  assert.deepEqual(await once(child, 'close'), [0, null]);
  return report.replace(/\s+/g, ' ');
}

const tests = {
  'each print has its turn, phase, queue and line'() {
    const { stdout } = live(save('order.js',
      "setImmediate(() => { console.log('a'); setImmediate(() => console.log('c'));",
      "  process.nextTick(() => console.log('b')); });",
      "(async () => { await 0; console.log(Promise.resolve(1)); })();",
      "require('fs').writeSync(1, 'direct\\n');",
      "process.on('exit', () => console.error(process.argv.slice(2), process.execArgv));"), '--json');
    assert.deepEqual(rowsOf({ stdout }), [
      '0 ? ? - direct',
      '0 script microtasks line 3 Promise { 1 }',
      '1 check immediates line 1 a',
      '1 check ticks line 2 b',
      '2 check immediates line 1 c',
      "2 ending process line 5 (stderr) [ '--json' ] []",
    ]);
    assert.match(stdout, /one run on your Node, and not every order/);
  },

  'it finds what held the loop, what was late, and what was alive'() {
    const { said, exitCode, steps, items } = record(save('slow.js',
      'setInterval(() => {}, 1e6);',
      'setTimeout(() => {}, 1e6).unref();',
      'clearTimeout(setTimeout(() => {}, 1e6));',
      'setImmediate(() => {',
      '  setTimeout(() => process.exit(4), 1);',
      `  ${block(300)} });`));
    assert.match(said, /held the loop longest was the immediate from line 4/);
    assert.match(said, /timeout from line 5 was \d+ ms late, behind the immediate from line 4/);
    assert.match(said, /process.exit, from line 5/);
    assert.match(said, /alive: the interval from line 1/);
    assert.doesNotMatch(said, /alive: the timeout from line [23]/);
    assert.deepEqual(steps.at(-1).unreferenced.map((id) => items[id].line), [2]);
    assert.equal(exitCode, 4);
  },

  'a crash is reported, packages are folded, and other sources stay out'() {
    save('node_modules/later/index.js', 'const on = (f) => f(); module.exports = (f) => setImmediate(() => on(f));');
    save('other.js', "module.exports = () => queueMicrotask(() => console.log('other')); // private remark");
    const name = save('crash.js', "require('./other')();",
      "require('later')(() => { console.log('</script>');", '  null.x; });');
    const { said, exitCode, steps, output, items } = record(name);
    assert.equal(exitCode, 1);
    assert.match(said, /An uncaught error, from line 3/);
    assert.deepEqual(steps[output[1].step].stack.map((call) => call.name), ['(later)', '']);
    assert.deepEqual(items.slice(1).map((item) => item.name),
      ['microtask from other.js:1', 'immediate from line 2 (through later)']);
    assert.ok(output.some((line) => line.error && line.text.startsWith('TypeError')));
    const page = live('--html', name).stdout;
    assert.match(page, /only source here is that of crash.js/);
    assert.doesNotMatch(page, /private remark|console.log\('<\/script>/);
  },

  'a long run is bounded'() {
    const { said, steps, output, truncated } = record(save('long.js',
      'let n = 0; (function again() { console.log(n); if (++n < 2100) setImmediate(again); })();'));
    assert.deepEqual([steps.length, output.length, truncated], [2000, 2000, true]);
    assert.match(said, /\d+ later steps and 100 later prints were dropped/);
  },

  'a module is known for one'() {
    const { host, output, steps, items } = record(save('top.mjs',
      "process.nextTick(() => console.log('tick'));", "console.log('top');", 'await 0;', "console.log('await');"));
    assert.equal(host, 'module');
    assert.deepEqual(output.map(({ text, step }) => [text, items[steps[step].running].kind]),
      [['top', 'module'], ['await', 'await'], ['tick', 'tick']]);
  },

  'a script that imports is no module, and a long drain is blamed'() {
    save('part.mjs', "console.log('part');");
    const { host, said } = record(save('imports.js', "import('./part.mjs').then(() => {",
      '  let laps = 0; (function spin() { if (++laps < 200000) process.nextTick(spin); })(); });'));
    assert.equal(host, 'commonjs');
    assert.match(said, /by a drain of \d+ ticks/);
  },

  'a block in a graph of modules is put down to no one of them'() {
    save('config.mjs', "console.log('config');");
    const { said } = record(save('main.mjs', "import './config.mjs';", 'setTimeout(() => {}, 1);', block(300)));
    assert.match(said, /line 2 was \d+ ms late, behind the top level of the module and its imports/);
    assert.match(said, /^The top level of the module and its imports held the thread/m);
    save('waits.mjs', 'await 0;');
    save('waits-too.mjs', "import './waits.mjs'; await 0;");
    for (const imports of ["import './waits-too.mjs';", '']) {
      assert.match(record(save('quiet.mjs', imports, block(300))).said,
        /top level of the module and its imports held the thread for \d{3,} ms/);
    }
    assert.match(record(save('later.js', '', "import('./quiet.mjs');")).said,
      /longest was the top level of what line 2 imported/);
  },

  'loading many modules leaves the program traced'() {
    const imports = Array.from({ length: 500 }, (_, i) => `import './${save(`many/${i}.mjs`, '')}';`);
    assert.deepEqual(rowsOf(live(save('many.mjs', imports.join(''), "queueMicrotask(() => console.log('a'));")))
      .map((row) => row.replace(/^\S+ \S+ /, '')), ['microtasks line 2 a']);
  },

  'a slow callback is told by the lines that its time lay between'() {
    const { said } = record(save('listeners.js',
      "const events = new (require('events'))().on('go', () => queueMicrotask(() => {}));",
      `events.on('go', () => { ${block(300)}`,
      '  queueMicrotask(() => {}); });',
      "setImmediate(() => events.emit('go'));"));
    assert.match(said, /the immediate from line 4: \d+ ms, most of it from line 1 to line 3/);
  },

  "a package's own timers count"() {
    save('node_modules/pool/index.mjs', 'setInterval(() => {}, 1e6); setTimeout(() => process.exit(), 1);');
    const { said } = record(save('pooled.mjs', "import 'pool/index.mjs';", block(100)));
    assert.match(said, /timeout from package pool was \d+ ms late/);
    assert.deepEqual(holdersIn(said), ['the interval from package pool']);
  },

  'listeners of process, and a callback that exits, are timed'() {
    for (const [event, cause] of [['unhandledRejection', 'Promise.reject(1)'], ['beforeExit', ''],
      ['exit', ''], ['uncaughtException', 'setImmediate(() => { throw 1; })']]) {
      const { said } = record(save('listener.js', cause, `process.once('${event}', () => { ${block(300)} });`));
      assert.match(said, new RegExp(`longest was the ${event} listener from line 2: \\d{3,} ms`));
    }
    assert.match(record(save('exits.js', `setImmediate(() => { ${block(300)} process.exit(); });`)).said,
      /longest was the immediate from line 1: \d{3,} ms/);
  },

  'a listener that throws again is a crash'() {
    const { said, exitCode } = record(save('rethrow.js', 'setInterval(() => {}, 1e6);',
      "process.on('uncaughtException', (error) => { throw error; }); null.x;"));
    assert.match(said, /^A throw from a listener for uncaught errors ended the run/);
    assert.deepEqual([exitCode, holdersIn(said)], [7, ['the interval from line 1']]);
  },

  'an accepted connection leads to its server'() {
    for (const [module, event] of [['net', 'connection'], ['http', 'request']]) {
      const { said } = record(save('accepted.js',
        `const server = require('${module}').createServer().unref().listen(0, '127.0.0.1', () =>`,
        "  require('net').connect(server.address().port, '127.0.0.1').unref().write('GET / HTTP/1.1\\r\\nHost: a\\r\\n\\r\\n'));",
        'const wait = setTimeout(() => {}, 60000);',
        `server.on('${event}', () => { clearTimeout(wait); setImmediate(() => process.exit()); });`));
      assert.deepEqual(holdersIn(said), ['the socket accepted by the server from line 1']);
    }
  },

  'only what does keep the process alive is said to'() {
    assert.match(record(save('gzip.js', "require('zlib').gzip('text', () => {});")).said,
      /last thing to keep the process alive was the compression from line 1/);
    const { said } = record(save('shutdown.js',
      "const udp = () => require('dgram').createSocket('udp4'); udp(); require('zlib').createGzip();",
      "require('dgram').createSocket('udp4').bind(0, '127.0.0.1');",
      "const server = require('net').createServer().listen(0, '127.0.0.1', () => setTimeout(stop, 1));",
      'const beat = setInterval(() => {}, 1e6);',
      "function stop() { clearInterval(beat); server.close(); process.kill(process.pid, 'SIGKILL'); }"));
    assert.deepEqual(holdersIn(said), ['the socket from line 2']);
  },

  "the recorder's time is not the program's"() {
    const timer = 'setTimeout(() => {}, 1);';
    assert.match(record(save('costly.js', timer,
      '(function deep(n) { if (n > 0) return deep(n - 1);',
      '  for (let i = 0; i < 2000; i++) queueMicrotask(Object), clearImmediate(setImmediate(Object)); })(40);')).said,
    /line 1 was \d+ ms late, behind the recording's own work/);
    const { said, output } = record(save('awaits.js', timer,
      '(async () => { for (let i = 0; i < 100000; i++) await i;',
      '  console.log(Promise.resolve(1)); })();'));
    assert.match(said, /\(perhaps mostly the recording's own time\) by a drain of \d+/);
    assert.equal(output[0].text, 'Promise { 1 }');
  },

  'an untraced await was not queued'() {
    const { stdout } = live(save('untraced.js', '(async () => { for (let i = 0; i < 3000; i++) await i;',
      "  await require('fs').promises.stat('.'); console.log('done'); })();"));
    assert.match(stdout.replace(/\s+/g, ' '), /its promise has settled, and this is the drain after the file request/);
  },

  'output arrives whole'() {
    const { output, exitCode } = record(save('large.js', "console.log('a'); console.error('b');",
      "for (const fd of [1, 2]) require('fs').writeFileSync(fd, `${'€'.repeat(100000)}\\n`);"));
    assert.equal(exitCode, 0);
    assert.doesNotMatch(output.map((line) => line.text).join(''), /[^ab€.…]/);
    const split = live(save('split.js', "for (const byte of Buffer.from('é€😀')) {",
      "  process.stdout.write(Buffer.of(byte)); process.stderr.write('-'); }"));
    assert.deepEqual(rowsOf(split).filter((row) => !row.includes('stderr')),
      ['é', '€', '😀'].map((text) => `0 script script - ${text}`));
  },

  'only what follows the loop is put in its ending'() {
    const rows = rowsOf(live(save('ending.js',
      "process.once('beforeExit', () => queueMicrotask(() => console.log('after')));",
      "setImmediate(() => { require('v8').setFlagsFromString('--expose-gc');",
      "  globalThis.kept = new FinalizationRegistry(() => { console.log('freed'); clearInterval(pulse); });",
      '  kept.register({}); });',
      "const pulse = setInterval(() => globalThis.kept && require('vm').runInNewContext('gc')(), 1);")));
    assert.deepEqual(rows.map((row) => row.replace(/^\d+ /, '')),
      ['? ? line 3 freed', 'ending microtasks line 1 after']);
  },

  'a program may do as it likes with Error'() {
    assert.deepEqual(rowsOf(live(save('frozen.js',
      "Error.prepareStackTrace = () => console.log('formats'); new Error().stack;",
      "Object.freeze(Error); setImmediate(() => console.log('runs'));"))),
    ['0 script script - formats', '1 check immediates line 2 runs']);
  },

  'a source map gives the line'() {
    const map = { version: 3, sources: ['built.ts'], names: [], mappings: 'AAMA' };
    const name = save('built.js', "setImmediate(() => console.log('mapped'));",
      `//# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))}`);
    const env = { ...options.env, NODE_OPTIONS: '--enable-source-maps' };
    assert.deepEqual(rowsOf(spawnSync(explain, ['--live', name], { ...options, env })),
      ['1 check immediates built.ts:7 mapped']);
  },

  '--plain is Node'() {
    const name = save('plain.js', "console.log(`${require('fs').readFileSync(0)}`); process.exitCode = 3;");
    const { stdout, status } = spawnSync(explain, ['--live', '--plain', name], { ...options, input: 'typed' });
    assert.deepEqual([stdout, status], ['typed\n', 3]);
  },

  async 'Ctrl-C ends a server'() {
    const report = await interrupt(save('server.js', '',
      "require('net').createServer().listen(0, '127.0.0.1', () => setImmediate(() => console.log('ready')));"));
    assert.match(report, /alive: the server from line 2/);
  },

  async 'Ctrl-C ends a callback that never returns'() {
    const report = await interrupt(save('stuck.js', `setImmediate(() => { console.log('ready'); ${block(60000)} });`));
    assert.match(report, /It ended in the immediate from line 1/);
    assert.match(report, /What follows may leave out what that did/);
  },

  'nothing is left behind': () => assert.deepEqual(fs.readdirSync(scratch), []),
};

(async () => {
  fs.mkdirSync(scratch);
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test();
    } catch (error) {
      console.log(`FAIL ${name}\n${error.stack}`);
      process.exitCode = 1;
    }
  }
  fs.rmSync(folder, { recursive: true });
})();
