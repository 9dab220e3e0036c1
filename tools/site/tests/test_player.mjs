/** @file The player, in the chapters and in what `explain --html` makes. */
import assert from 'node:assert/strict';
import {
  MARKED,
  PRINTED,
  chapters,
  projectFile,
  visitReport,
} from './pages.mjs';
import { PHONE } from './tab.mjs';

/** @typedef {import('./tab.mjs').Reader} Reader */

const RACE = `setTimeout(() => console.log('timeout'));
setImmediate(() => console.log('immediate'));`;

/**
 * Steps until a selector matches.
 * @param {Reader} reader
 * @param {string} selector
 */
async function stepTo(reader, selector) {
  while (!(await reader.ask(`Boolean($(${JSON.stringify(selector)}))`))) {
    assert.equal(
      await reader.ask(`$('.forward').ariaDisabled`),
      'false',
      `No step has ${selector}`,
    );
    await reader.click('.forward');
  }
}

/** @param {Reader} reader */
export async function stepsThroughNineNumbers(reader) {
  await visitReport(
    reader,
    projectFile('chapters/04-next-tick/samples/nine-numbers.js'),
  );
  assert.equal((await reader.text('.printed li')).trim(), '');
  for (let line = 0; line < 4; line++) await reader.click('.leap');
  assert.equal(await reader.text(PRINTED), '9 5 8 1');
  assert.equal(await reader.text('.loop [aria-current]'), 'check');
  assert.match(await reader.text('.running'), /from immediates/);
  assert.match(
    await reader.text('.library [aria-current]'),
    /hooks_run.*check/,
  );
  assert.match(await reader.text('.why[aria-live]'), /Output: 1$/);
  await reader.click('.forward');
  assert.match(
    await reader.text('[data-queue=timeouts]'),
    /6: .* line 7.*2: .* line 7/,
  );
  await reader.click('.back');
  await reader.browser.press('ArrowLeft');
  assert.equal(await reader.text(PRINTED), '9 5 8');
  await reader.click('.printed li:nth-child(5) button');
  assert.equal(await reader.text(PRINTED), '9 5 8 1 4');
  assert.match(await reader.text('.library [aria-current]'), /ticks_run/);
  await reader.browser.press('End');
  assert.equal(await reader.text(PRINTED), '9 5 8 1 4 7 3 6 2');
  assert.equal(await reader.text('.queue li'), '');
}

/** @param {Reader} reader */
export async function namesTheLibrarysRealLine(reader) {
  await visitReport(reader, 'process.nextTick(() => {});');
  await stepTo(reader, '[data-queue=ticks] .run');
  const line = await reader.ask(`$('.library [aria-current]').dataset.line`);
  assert.match(
    projectFile('chapters/05-microtasks/drain.c').split('\n')[line - 1],
    /ticks_run/,
  );
}

/** @param {Reader} reader */
export async function playsToTheEndAndStops(reader) {
  await visitReport(reader, 'console.log(1);');
  await reader.click('.play');
  await reader.until(`$('.forward').ariaDisabled === 'true'`);
  assert.equal(await reader.text('.play'), 'Play');
}

/** @param {Reader} reader */
export async function showsAwaitsThrowsAndStops(reader) {
  await visitReport(
    reader,
    `function fail() {
      throw new Error('no');
    }
    async function wait() {
      await new Promise((resolve) => setImmediate(resolve));
      process.nextTick(() => { fail(); });
    }
    wait();`,
  );
  await stepTo(reader, '[data-queue=promises] .await');
  assert.match(await reader.text(MARKED), /^await new/);
  await stepTo(reader, '.why[data-kind=throw]');
  assert.match(await reader.text(MARKED), /^throw/);
  await stepTo(reader, '.why[data-kind=stop]');
}

/** @param {Reader} reader */
export async function givesEachOrderItsCause(reader) {
  await visitReport(reader, RACE);
  assert.match(await reader.text('.verdict'), /race/);
  assert.equal(await reader.text('.orders button'), 'Order 1 Order 2');
  const outputs = [];
  for (const order of [1, 2]) {
    await reader.click(`.orders button:nth-child(${order})`);
    assert.match(await reader.text('.decides'), / if \w+/);
    await reader.browser.press('ArrowRight');
    assert.match(await reader.text('.position'), /^2 /);
    assert.match(
      await reader.text('[aria-pressed=true]'),
      new RegExp(`^Order ${order}`),
    );
    await reader.click('.leap');
    assert.equal(await reader.ask(`$('.why').dataset.kind`), 'chance');
    await reader.browser.press('End');
    outputs.push(await reader.text(PRINTED));
  }
  assert.deepEqual(outputs.sort(), ['immediate timeout', 'timeout immediate']);
}

/** @param {Reader} reader */
export async function resumesAfterBack(reader) {
  const state = `[$('[aria-pressed=true]').textContent, $('.why').textContent, $('[type=range]').value]`;
  await visitReport(reader, RACE);
  await reader.click('.orders button:nth-child(2)');
  await reader.click('.leap');
  const before = await reader.ask(state);
  await reader.browser.visit(`${reader.site}index.html`);
  await reader.ask('history.back()');
  await reader.until(`$('.live')`);
  assert.deepEqual(await reader.ask(state), before);
}

/** @param {Reader} reader */
export async function drawsAListForEachDelay(reader) {
  await visitReport(
    reader,
    `setTimeout(function a() {}, 10);
    setTimeout(function b() {}, 15);
    setTimeout(function c() { process.exitCode = 1; }, 10);
    process.on('exit', function last() {});`,
  );
  await stepTo(reader, '.timer-list li + li');
  const lists = await reader.texts('.timer-list');
  assert.match(lists[0], /^10 ms.*line 1.*line 3/);
  assert.match(lists[1], /^15 ms.*line 2/);
  await stepTo(reader, '[data-queue=process] .run');
}

/** @param {Reader} reader */
export async function lightsTheJobThatOvertakes(reader) {
  await visitReport(
    reader,
    `const { stat } = require('fs');
    stat(__filename, () => console.log('older'));
    stat(__filename, () => console.log('newer'));`,
  );
  await reader.click('.orders button:nth-child(2)');
  await stepTo(reader, '.queue .run');
  assert.match(await reader.text('.queue .run'), /line 3/);
  assert.match(await reader.text('[data-queue=pool] li:not(.run)'), /line 2/);
}

/** @param {Reader} reader */
export async function keepsAReportAsText(reader) {
  const markup = '</script><!--<img src=x onerror=alert(1)>@table@';
  await visitReport(reader, `console.log('${markup}');`);
  await reader.click('.leap');
  assert.equal(await reader.text('.printed li'), markup);
  assert.equal(await reader.ask(`$$('img').length`), 0);
}

/** @param {Reader} reader */
export async function showsACProgram(reader) {
  await reader.visit(chapters(reader, 3)[0]);
  const player = '.player:not(:has(.try))';
  await reader.click(`${player} .leap`);
  assert.match(
    await reader.text(`${player} ${MARKED}`),
    /print_line/,
  );
  assert.match(await reader.text(`${player} .running li`), /from timers/);
}

/**
 * Returns the recording of each chapter's own program, by its chapter.
 * @param {Reader} reader
 */
async function cRecordings(reader) {
  const found = new Map();
  for (const page of chapters(reader)) {
    await reader.visit(page);
    const all = await reader.ask(
      `$$('.player script').map((script) => JSON.parse(script.text))`,
    );
    for (const recording of all)
      if (recording.host === 'c') found.set(parseInt(page), recording);
  }
  return found;
}

/** @param {Reader} reader */
export async function recordsWhatACProgramDoes(reader) {
  const recordings = await cRecordings(reader);
  assert.ok(recordings.size >= 10);
  for (const [chapter, { source, orders }] of recordings) {
    for (const { kind, line, stack } of orders.flatMap(({ steps }) => steps)) {
      const call = source
        .split('\n')
        .slice(Math.max(0, line - 3), line)
        .join('');
      if (kind === 'run') assert.equal(line, 0, `chapter ${chapter}`);
      // Chapters 7 and 18 print from other files too.
      if (kind === 'print' && (line > 0 || ![7, 18].includes(chapter)))
        assert.match(call, /print_line|console_log/);
      assert.equal(line, stack.at(-1)?.line ?? 0);
    }
  }
  const prints = recordings
    .get(1)
    .orders[0].steps.filter(({ kind }) => kind === 'print');
  assert.deepEqual(
    prints.map(({ stack }) => stack.at(-1).name),
    ['main', 'announce', 'announce', 'announce'],
  );

  const throws = recordings
    .get(12)
    .orders.map(
      ({ steps }) => steps.filter(({ kind }) => kind === 'throw').length,
    );
  assert.deepEqual(throws, [0, 1, 2, 0]);

  // The server's end closes first, though the client's is older.
  const { steps, items } = recordings.get(15).orders[0];
  const namesIn = (queue) =>
    steps
      .filter((step) => step.queue === queue && step.kind === 'add')
      .map(({ item }) => items[item].name);
  assert.deepEqual(namesIn('closing'), ['socket #2', 'socket']);
  assert.deepEqual(namesIn('pending'), ['socket', 'socket', 'socket #2']);

  const early = recordings
    .get(11)
    .orders[0].steps.find(({ why }) => /the one timer/.test(why));
  assert.equal(early.expiry, 200);
  assert.ok(
    recordings
      .get(3)
      .orders[0].steps.some(({ unreferenced }) => unreferenced.length === 2),
  );
}

/** @param {Reader} reader */
export async function playsALiveRun(reader) {
  await visitReport(
    reader,
    `const server = require('net').createServer().listen(0, '127.0.0.1', () => {
      console.log('up');
      server.close(() => console.log('down'));
    });`,
    '--live',
  );
  await stepTo(reader, '[data-queue=handles] li');
  await reader.browser.press('End');
  assert.equal(await reader.text(PRINTED), 'up down');
  assert.match(await reader.text('.verdict'), /one run/);
  assert.equal(await reader.text('.library [aria-current]'), '');
}

/** @param {Reader} reader */
export async function showsAllOfTheOutput(reader) {
  await visitReport(
    reader,
    `for (let i = 0; i < 25; i++) console.log('a rather long line, number', i);`,
  );
  await reader.click('.forward');
  await reader.browser.press('End');
  assert.equal((await reader.texts(PRINTED)).length, 25);
  assert.ok(
    await reader.ask(
      `$('.printed ol').scrollHeight <= $('.printed ol').clientHeight`,
    ),
  );
}

/** Walks through every step of a chapter's players. Runs in the page. */
const SURVEY = `$$('.live').flatMap((live) => {
  const find = (selector) => live.querySelector(selector);
  const steps = [];
  live.dispatchEvent(new KeyboardEvent('keydown', { key: 'Home' }));
  for (let left = find('[type=range]').max; left > 0; left--) {
    find('.forward').click();
    steps.push({
      phase: find('.turn [aria-current]')?.textContent,
      phases: find('.turn').textContent,
      hasLibraryLine: Boolean(find('.library [aria-current]')),
      isLit: Boolean(find('.loop [aria-current]')),
    });
  }
  live.dispatchEvent(new KeyboardEvent('keydown', { key: 'Home' }));
  return steps;
})`;

/** @param {Reader} reader */
export async function findsEachPhaseInItsChapter(reader) {
  for (const page of chapters(reader)) {
    const chapter = parseInt(page);
    await reader.visit(page);
    assert.equal(
      await reader.ask(`$$('.player:not(:has(.live))').length`),
      0,
      page,
    );
    for (const step of chapter > 0 ? await reader.ask(SURVEY) : []) {
      assert.ok(step.isLit && (!step.phase || step.hasLibraryLine), page);
      assert.match(step.phases, /(poll|wait).*timers/, page);
      assert.ok(chapter >= 7 || !step.phases.includes('pending'), page);
    }
  }
}

/** @param {Reader} reader */
export async function keepsAPhonesPlayerInView(reader) {
  await reader.browser.resize(PHONE);
  for (const page of chapters(reader, 3, 7, 12)) {
    await reader.visit(page);
    await reader.ask(`$('.live .console').scrollIntoView()`);
    const prints = await reader.ask(
      `$('.printed').querySelectorAll('li').length`,
    );
    for (let line = 0; line < prints; line++) await reader.click('.leap');
    await reader.click('.printed li:last-child button');
    for (const part of ['.forward', '.why', '.printed .print']) {
      assert.ok(await reader.sees(part), `${page} hides ${part}`);
    }
    assert.ok(await reader.sees(MARKED), `${page} hides its line`);
  }
}
