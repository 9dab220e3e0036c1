/** @file The playground, with its real engine. */
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import {
  FINISHED,
  MARKED,
  PRINTED,
  chapters,
  explain,
  serve,
  submit,
} from './pages.mjs';

/** @typedef {import('./tab.mjs').Reader} Reader */

/**
 * @param {Reader} reader
 * @param {string} source
 */
async function followLink(reader, source, page = 'playground.html') {
  await reader.visit(`${page}#code=${encodeURIComponent(source)}`);
  await reader.until(FINISHED);
}

/**
 * @param {Reader} reader
 * @param {string} source
 */
function run(reader, source) {
  return submit(reader, '#source', source);
}

/** @param {Reader} reader */
export async function runsALinkAsText(reader) {
  const markup =
    '</textarea><img src=x onerror=alert(1)> é😀 1+1&host=browser%';
  await followLink(reader, `\uFEFFconsole.log('${markup}');\r\n`);
  assert.equal(await reader.text(PRINTED), markup);
  assert.equal(await reader.ask(`$$('main img').length`), 0);
  await reader.visit('playground.html#code=%E2%8');
  assert.match(await reader.text('#status'), /cut short/);
}

/** @param {Reader} reader */
export async function runsFromASubFolder(reader) {
  await serve(reader, async (root) => {
    await followLink(reader, 'console.log(6 * 7)', `${root}playground.html`);
    assert.equal(await reader.text(PRINTED), '42');
  });
}

/** @param {Reader} reader */
export async function waitsForASlowEngine(reader) {
  let gate = Promise.withResolvers();
  await serve(
    reader,
    async (root) => {
      // The page is used while it loads, so nothing may wait for its load event.
      await reader.visit(`${root}index.html`);
      await reader.ask(`void setTimeout(() => (location = 'playground.html'))`);
      await reader.until(`$('#run') && desk`);
      await reader.fill('#source', 'console.log("mine")');
      await reader.click('#run');
      assert.equal(await reader.text('#status'), 'Running…');
      gate.resolve(false);
      await reader.until(FINISHED);
      assert.match(await reader.text('#status'), /could not be fetched/);
      gate = Promise.withResolvers();
      await reader.click('#run');
      gate.resolve(true);
      await reader.until(FINISHED);
      assert.equal(await reader.text(PRINTED), 'mine');
    },
    () => gate.promise,
  );
  reader.browser.errors = reader.browser.errors.filter(
    (error) => !/404|engine/.test(error),
  );
}

/** @param {Reader} reader */
export async function showsNoResultOfSomethingElse(reader) {
  await reader.visit('playground.html');
  for (const change of [
    () => reader.fill('#source', 'console.log(2)'),
    () => reader.fill('#guess', '2'),
    () => reader.click('#assume-files'),
    () => reader.fill('#host', 'browser'),
  ]) {
    await reader.fill('#guess', '1');
    await run(reader, 'console.log(1)');
    assert.equal(await reader.ask(`$('#marking').className`), 'right');
    await change();
    assert.equal(await reader.text('#marking, #result'), ' ');
  }
  await reader.fill('#guess', '');
  await reader.ask(`(desk.form.requestSubmit(),
    $('#source').dispatchEvent(new Event('input', { bubbles: true })))`);
  await reader.ask(`desk.engine.call('explain_json', '', '')`);
  assert.equal(await reader.text('#result'), '');
}

/** @param {Reader} reader */
export async function stopsARun(reader) {
  await reader.visit('playground.html');
  await reader.fill('#source', 'for (;;);');
  await reader.ask(`(desk.form.requestSubmit(), $('#stop').click())`);
  await reader.until(FINISHED);
  assert.equal(await reader.text('#status'), 'Stopped.');
  await run(reader, 'console.log(1)\n\nconsole.log(2)');
  assert.equal(await reader.text(PRINTED), '1 2');
  assert.equal(await reader.text('.gutter'), '1\n2\n3');
  assert.ok(await reader.ask(`document.activeElement === $('.live')`));
}

/** @param {Reader} reader */
export async function takesAPasteAsItComes(reader) {
  await reader.visit('playground.html');
  await run(reader, '```js\r\nconsole.log(1);\r\n```\r\n');
  assert.equal(await reader.text(PRINTED), '1');
  await run(reader, 'const a: number = 1;');
  assert.match(
    await reader.text('#result .refusal'),
    /TypeScript[^]*explain --live/,
  );
  await run(reader, "require('http');");
  assert.match(await reader.text('#result .refusal'), /http[^]*explain --live/);
  await run(reader, "console.log(1);\nthrow new Error('boom');");
  assert.match(await reader.text(PRINTED), /boom/);
}

/** @param {Reader} reader */
export async function assumesFilesIfAsked(reader) {
  await followLink(
    reader,
    "require('fs').stat('a.txt', (error) => console.log(!error));",
  );
  assert.equal(await reader.text(PRINTED), 'false');
  await reader.click('#assume-files');
  await reader.visit(await reader.ask('location.href'));
  await reader.until(FINISHED);
  assert.equal(await reader.text(PRINTED), 'true');
}

/** @param {Reader} reader */
export async function opensAListing(reader) {
  await reader.visit(chapters(reader, 14)[0]);
  await reader.click('.listing .try');
  await reader.until(`$('#host')?.value === 'browser'`);
  assert.equal(await reader.text('#status, #result'), ' ');
  await reader.click('#run');
  await reader.until(FINISHED);
  assert.notEqual(await reader.text(PRINTED), '');
}

/** @param {Reader} reader */
export async function marksAGuess(reader) {
  const race = `setTimeout(() => console.log('t'));
    setImmediate(() => console.log('i'));
    process.nextTick(() => console.log('tick'));
    console.log('main');`;
  await reader.visit('playground.html');
  await reader.fill('#guess', 'main\r\nt \r\ntick\r\ni');
  await run(reader, race);
  assert.match(
    await reader.text('#marking'),
    /After "main", you have "t", but it prints "tick"/,
  );
  assert.match(await reader.text(MARKED), /nextTick/);
  for (const guess of ['main tick t i', 'main, tick, i, t']) {
    await reader.fill('#guess', guess);
    await run(reader, race);
    assert.equal(await reader.ask(`$('#marking').className`), 'right', guess);
  }
}

/** @param {Reader} reader */
export async function marksAsLearnDoes(reader) {
  const count = Array.from({ length: 2100 }, (_, index) => index);
  const counting = 'for (let i = 0; i < 2100; i++) console.log(i);';
  const stats = `for (const name of 'abcd') require('fs').stat(__filename, () => console.log(name));`;
  await reader.visit('playground.html');
  for (const [source, guess, verdict] of [
    [
      "console.log('a'); console.error('b'); console.log('c');",
      'a b c',
      'right',
    ],
    ["console.log('a'); console.log([1, 2]);", 'a, [1, 2]', 'right'],
    [
      "console.log('a'); console.log('b'); console.log('c');",
      '“a”，b → c',
      'right',
    ],
    [
      "console.log('a'); console.log('b'); console.log('c');",
      'a · b; c',
      'right',
    ],
    [counting, count.join(' '), 'right'],
    [counting, count.slice(0, 2000).join(' '), ''],
    [stats, 'd c b a', 'right'],
  ]) {
    await reader.fill('#guess', guess);
    await run(reader, source);
    assert.notEqual(await reader.text('#marking'), '');
    assert.equal(await reader.ask(`$('#marking').className`), verdict, source);
  }
  assert.equal(await reader.text(PRINTED), 'd c b a');
  await reader.fill('#guess', '');
}

/** @param {Reader} reader */
export async function pointsAtARefusal(reader) {
  await reader.visit('playground.html');
  for (const line of ['let = = 1;', "require('dgram');"]) {
    await run(reader, `${'\n'.repeat(700)}${line}`);
    assert.match(await reader.text('#result .refusal'), /^Line 701: /);
    assert.equal(
      await reader.text('#result .code [aria-current]:not(.library *)'),
      line,
    );
  }
}

/** @param {Reader} reader */
export async function survivesWhatNeverEnds(reader) {
  await reader.visit('playground.html');
  for (const source of [
    'for (;;);',
    'setInterval(() => console.log("again"), 1);',
    'const all = []; for (;;) all.push("x".repeat(1e6) + all.length);',
    `${'('.repeat(20_000)}1${')'.repeat(20_000)}`,
    '() => '.repeat(20_000),
    `1${' + 1'.repeat(20_000)}`,
  ]) {
    await run(reader, source);
    assert.equal(await reader.text('#status'), '', source.slice(0, 40));
    assert.notEqual(
      await reader.text('#result .refusal'),
      '',
      source.slice(0, 40),
    );
  }
  await run(reader, 'async function f() { await f(); } f();');
  assert.match(
    await reader.text('#result .refusal'),
    /limit of 250 nested calls/,
  );
  for (const recursion of [
    'f()',
    '[1].map(f)',
    '({ get x() { return f(); } }).x',
    'new (class { constructor() { f(); } })()',
    '[2, 1].sort(f)',
  ]) {
    await run(
      reader,
      `const f = () => ${recursion}; try { f(); } catch (e) { console.log(e.name); }`,
    );
    // Only a plain function goes as deep as in Node. The rest meet our limit.
    if (recursion === 'f()')
      assert.equal(await reader.text(PRINTED), 'RangeError');
    else
      assert.match(
        await reader.text('#result .refusal'),
        /limit of 250/,
        recursion,
      );
  }
}

/**
 * A file's own name can be in what it prints to standard error.
 * @param {any} recording
 */
function outcome({ orderCount, orders, refusal }) {
  const printed = (/** @type {any} */ { output, exitCode }) => [
    exitCode,
    output.flatMap((/** @type {any} */ line) => (line.error ? [] : line.text)),
  ];
  return { orderCount, orders: orders.map(printed), refusal: refusal?.message };
}

/** @param {Reader} reader */
export async function agreesWithTheNativeTool(reader) {
  const root = fileURLToPath(new URL('../../../', import.meta.url));
  const puzzles = ['tools/explain/tests/puzzles', 'chapters'].flatMap(
    (folder) =>
      readdirSync(root + folder, { recursive: true, encoding: 'utf8' })
        .filter((path) => /\.m?js$/.test(path))
        .map((path) => `${root}${folder}/${path}`),
  );
  // The playground has no disk, so the native tool gets no other file either.
  const alone = `${reader.build}/tools/site/alone`;
  const differing = [];
  mkdirSync(alone, { recursive: true });
  assert.ok(puzzles.length > 200);
  await reader.visit('playground.html');
  for (const path of puzzles) {
    const flags = /browser/.test(path.slice(root.length))
      ? ['--browser']
      : path.endsWith('.mjs')
        ? ['--module']
        : [];
    const call = [readFileSync(path, 'utf8'), flags.join(' ')];
    copyFileSync(path, `${alone}/puzzle.js`);
    const [there, native] = [
      reader.ask(
        `desk.engine.call('explain_json', ...${JSON.stringify(call)}).then(${outcome}).then(JSON.stringify, String)`,
      ),
      outcome(
        JSON.parse(explain(reader, '--json', ...flags, `${alone}/puzzle.js`)),
      ),
    ];
    if ((await there) !== JSON.stringify(native))
      differing.push(`${path}: ${(await there).slice(0, 200)}`);
  }
  // A worker's stack is smaller, and the engine says so.
  assert.equal(differing.length, 1, differing.join('\n'));
  assert.match(differing[0], /deep-recursion.*limit of 250/);
}

/** @param {Reader} reader */
export async function loadsASmallEngineOnOnePage(reader) {
  const read = (/** @type {string} */ name) =>
    readFileSync(`${reader.build}/site/${name}`);
  const bytes = gzipSync(read('playground-engine.js')).length;
  assert.ok(bytes <= 300_000, `The engine is ${bytes} bytes compressed`);
  assert.ok(!read(chapters(reader, 4)[0]).includes('playground-engine'));
}
