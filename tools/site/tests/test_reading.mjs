/** @file Searching and getting about, on a desk and on a phone. */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { chapters, exercises, projectFile } from './pages.mjs';
import { PHONE } from './tab.mjs';

/** @typedef {import('./tab.mjs').Reader} Reader */

/**
 * Returns where each result leads, from the site's root.
 * @param {Reader} reader
 * @param {string} query
 * @returns {Promise<string[]>}
 */
async function search(reader, query) {
  if (!(await reader.ask(`$('dialog').open`))) await reader.browser.press('/');
  await reader.fill('dialog input', query);
  await reader.until(`$('dialog p').textContent`);
  return reader.ask(`$$('dialog a').map((link) => link.getAttribute('href'))`);
}

/** @param {Reader} reader */
export async function findsTheSectionThatTeaches(reader) {
  await reader.visit('index.html');
  for (const [query, section] of Object.entries({
    timer_start: /^1-.*#/,
    heap_remove: /^1-.*#/,
    next_tick: /^4-.*#/,
    setImmediate: /^4-.*#immediates/,
    'cache line': /^6-/,
    'stop flag': /^6-/,
    nextTick: /^4-.*#ticks/,
    setInterval: /^11-.*#intervals/,
    epoll: /^2-/,
  })) {
    const found = await search(reader, query);
    assert.match(found[0], section, query);
    assert.equal(new Set(found).size, found.length, query);
  }
  assert.ok(
    (await search(reader, 'timer_start')).includes(
      'reference/timers_8h.html#timer_start',
    ),
  );
}

/** @param {Reader} reader */
export async function findsNoHintOrSolution(reader) {
  await reader.visit('index.html');
  await search(reader, 'heap');
  const index = await reader.ask('searchIndex');
  const words = (text) =>
    text
      .toLowerCase()
      .match(/[a-z]+/g)
      ?.join(' ') ?? '';
  const all = words(
    index
      .filter(({ address }) => address.includes('/'))
      .map(({ text }) => text)
      .join(' '),
  );
  assert.deepEqual(
    index.filter(({ address }) => /^solutions|hints\.md/.test(address)),
    [],
  );
  for (const { name } of exercises('')) {
    const hint = words(
      projectFile(`exercises/${name}/hints.md`)
        .split(/## Hint \d/)
        .at(-1),
    );
    assert.ok(!all.includes(hint), name);
  }
}

/** @param {Reader} reader */
export async function linksNoStepToItsAnswer(reader) {
  for (const { name, page } of exercises('build')) {
    const file = projectFile(`exercises/${name}/README.md`).match(
      /- File: `(.*)`/,
    )?.[1];
    const answer = new RegExp(
      `chapters/${name.slice(0, 2)}-[^/]*/${file}\\.html`,
    );
    await reader.visit(page);
    const links = await reader.ask(`$$('main a[href]')
      .filter((link) => !/solution|reasoning/.test(link.closest('details')?.firstChild.textContent))
      .map((link) => link.href)`);
    assert.deepEqual(
      links.filter((link) => answer.test(link)),
      [],
      name,
    );
  }
}

/** @param {Reader} reader */
export async function forgivesAQuery(reader) {
  await reader.visit('index.html');
  for (const [typed, meant] of [
    ['promsie', 'promise'],
    ['cacheline', 'cache line'],
    ['"cache line"', 'cache line'],
    ['heap_remvoe()', 'heap_remove'],
  ]) {
    const [best] = await search(reader, meant);
    assert.ok(best, meant);
    assert.equal((await search(reader, typed))[0], best, typed);
  }
  assert.notDeepEqual(await search(reader, 'backpressure'), []);
  await search(reader, 'tick');
  await reader.browser.press('ArrowDown');
  await reader.browser.press('s');
  assert.equal(await reader.ask(`$('dialog input').value`), 'ticks');
}

/** @param {Reader} reader */
export async function leadsFromASymbolToItsContract(reader) {
  await reader.visit(chapters(reader, 1)[0]);
  await reader.ask(
    `$$('pre .symbol').findLast((link) => link.text === 'timer_start').click()`,
  );
  await reader.until(
    `document.readyState === 'complete' && $('.numbered :target')`,
  );
  await reader.click('.contract:has(+ :target) > a:last-child');
  await reader.until(`$('.memtitle:target')`);
  assert.equal(await reader.text(':target'), 'timer_start()');
}

/** @param {Reader} reader */
export async function keepsSearchInTheSidebar(reader) {
  for (const page of chapters(reader, 11, 14)) {
    await reader.visit(page);
    assert.ok(await reader.sees('#open-search'), page);
    assert.ok(await reader.sees('.side [aria-current]'), page);
  }
}

/** @param {Reader} reader */
export async function fitsAPhone(reader) {
  await reader.browser.resize(PHONE);
  const others = [
    'index.html',
    'playground.html',
    'drill.html',
    'reference/core_8h.html',
  ];
  for (const page of [...chapters(reader, 4, 6, 13), ...others]) {
    await reader.visit(page);
    const width = await reader.ask('document.documentElement.scrollWidth');
    assert.ok(width <= PHONE.width, `${page} is ${width} px wide`);
  }
}

/** @param {Reader} reader */
export async function showsAPhoneEveryColumn(reader) {
  await reader.browser.resize(PHONE);
  const appendices = readdirSync(`${reader.build}/site`).filter((page) =>
    page.startsWith('appendix-'),
  );
  for (const page of [...chapters(reader), ...appendices]) {
    await reader.visit(page);
    const cut = await reader.ask(`$$('.markdownTable')
      .filter((table) => table.scrollWidth > table.clientWidth + 1)
      .map((table) => table.textContent.slice(0, 60))`);
    assert.deepEqual(cut, [], page);
  }
}

/** @param {Reader} reader */
export async function keepsAPhonesPlace(reader) {
  await reader.browser.resize(PHONE);
  await reader.visit(chapters(reader, 1)[0]);
  const place = `$$('h2')[2].getBoundingClientRect().top`;
  // By whole pixels: Firefox rounds a fraction one way, and later the other.
  await reader.ask(`scrollBy(0, Math.floor(${place}) - 100)`);
  const before = await reader.ask(place);
  await reader.click('[for=show-menu]');
  assert.ok(await reader.sees('.side nav a'));
  await reader.click('[for=show-menu]');
  assert.equal(await reader.ask(place), before);
}

/** @param {Reader} reader */
export async function answersAPhonesTaps(reader) {
  await reader.browser.resize(PHONE);
  await reader.visit(chapters(reader, 1)[0]);
  const line = `getComputedStyle($('pre .symbol')).textDecorationLine`;
  assert.equal(await reader.ask(line), 'underline');
  await reader.click('.figure');
  assert.ok((await reader.ask(`$('.figure img').width`)) > 1.5 * PHONE.width);
  assert.ok(
    (await reader.ask('document.documentElement.scrollWidth')) <= PHONE.width,
  );
}
