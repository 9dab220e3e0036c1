/** @file Reads the site as a reader would. Usage: CHROMIUM FOLDER */
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Browser } from './browser.mjs';

const [chromium, folder] = process.argv.slice(2);
const site = `${folder}/site`;
if (!existsSync(site)) {
  console.log('Skipped: there is no site, for want of Doxygen.');
  process.exit(0);
}
const browser = new Browser(chromium, `${folder}/profile`);

/** @param {string} page */
function visit(page) {
  const url = pathToFileURL(`${site}/${page}`).href;
  return browser.load(() => browser.send('Page.navigate', { url }));
}

/**
 * Makes `widget`, in the page, the first step-through of a matching program.
 * @param {RegExp} program
 */
function focusWidget(program) {
  return browser.evaluate(`
    var widget = [...document.querySelectorAll('.stepper')].find((figure) =>
      ${program}.test(figure.querySelector('code').textContent));
    widget.focus();`);
}

/** @param {string} selector Within the widget. */
function textOf(selector) {
  return browser.evaluate(`[...widget.querySelectorAll('${selector}')]
    .map((part) => part.textContent).join(' ')`);
}

/** @param {string} name */
function click(name) {
  return browser.evaluate(`widget.querySelector('button.${name}').click()`);
}

const printed = () => textOf('.printed li:not(.unprinted)');

async function stepsThroughNineNumbers() {
  await visit('4-the-next-tick.html');
  await focusWidget(/04-next-tick|nine-numbers/);
  assert.equal(await printed(), '');
  for (let line = 0; line < 4; line++) await click('leap');
  assert.equal(await printed(), '9 5 8 1');
  assert.equal(await textOf('svg .current'), 'check');
  assert.equal(await textOf('.queue li'), '7 6 at 100 keep-awake');
  await click('back');
  assert.equal(await printed(), '9 5 8');
  await browser.press('ArrowRight');
  assert.equal(await printed(), '9 5 8 1');
  await browser.press('End');
  assert.equal(await printed(), '9 5 8 1 4 7 3 6 2');
  assert.equal(await textOf('.clock'), '100 ms');
  assert.equal(await textOf('.queue li'), '');
}

async function offersEachOrderOfARace() {
  await visit('4-the-next-tick.html');
  await focusWidget(/top-race(-final)?$/);
  const orders = [];
  for (const index of [0, 1]) {
    await browser.evaluate(`var select = widget.querySelector('select');
      select.selectedIndex = ${index};
      select.dispatchEvent(new Event('change'));`);
    await browser.press('End');
    orders.push(await printed());
  }
  assert.deepEqual(orders.sort(), ['fn fn2', 'fn2 fn']);
}

/** @param {string} words */
async function search(words) {
  await browser.press('/');
  await browser.send('Input.insertText', { text: words });
  return browser.evaluate(`new Promise(function look(resolve) {
    const found = [...document.querySelectorAll('dialog a')];
    searchIndex && document.querySelector('dialog p').textContent
      ? resolve(found.map((link) => link.href).join(' '))
      : setTimeout(look, 10, resolve);
  })`);
}

async function searchesProseAndSymbols() {
  await visit('reference/index.html');
  assert.match(await search('cache line'), /6-the-stop-flag\.html/);
  await browser.press('Escape');
  await visit('index.html');
  await search('heap_insert');
  await browser.load(() => browser.press('Enter'));
  const line = "document.querySelector(':target').textContent";
  assert.match(await browser.evaluate(line), /^int heap_insert\(/);
}

async function fitsAPhone() {
  const phone = {
    width: 390,
    height: 800,
    deviceScaleFactor: 1,
    mobile: false,
  };
  await browser.send('Emulation.setDeviceMetricsOverride', phone);
  const pages = readdirSync(site).filter((name) =>
    /^(6-|appendix-a)/.test(name),
  );
  for (const page of [...pages, 'reference/core_8h.html']) {
    await visit(page);
    const width = await browser.evaluate(
      'document.documentElement.scrollWidth',
    );
    assert.ok(width <= phone.width, `${page} is ${width} px wide`);
  }
}

async function readsWithScriptsOff() {
  await browser.send('Emulation.setScriptExecutionDisabled', { value: true });
  await visit('4-the-next-tick.html');
  await focusWidget(/04-next-tick|nine-numbers/);
  assert.equal(await textOf('button'), '');
  const lines = await textOf('tr.print td:last-child');
  assert.equal(lines.replaceAll('\n', ''), '9 5 8 1 4 7 3 6 2');
}

try {
  await browser.openTab();
  await stepsThroughNineNumbers();
  await offersEachOrderOfARace();
  await searchesProseAndSymbols();
  await fitsAPhone();
  await readsWithScriptsOff();
  assert.deepEqual(browser.errors, []);
} finally {
  await browser.close();
}
