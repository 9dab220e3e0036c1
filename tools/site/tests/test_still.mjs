/** @file The book on paper and without scripts, which only Chromium can emulate. */
import assert from 'node:assert/strict';
import { chapters } from './pages.mjs';
import { PHONE } from './tab.mjs';

/** @typedef {import('./tab.mjs').Reader} Reader */

/** The text of whatever is wider than the room that it has. */
const CLIPPED = `$$('pre, table').filter((box) =>
  box.scrollWidth > box.clientWidth + 1 || box.getBoundingClientRect().right > innerWidth + 1)
  .map((box) => box.textContent.slice(0, 60))`;

/** @param {Reader} reader */
export async function printsAWholeChapter(reader) {
  await reader.browser.resize({ width: 680, height: 960 });
  await reader.visit(chapters(reader, 13)[0]);
  await reader.ask(`applyTheme('dark')`);
  await reader.browser.send('Emulation.setEmulatedMedia', { media: 'print' });
  try {
    const hidden = `$$('main details > :not(summary)').filter((part) =>
      !part.closest('.live') && !part.checkVisibility()).length`;
    assert.equal(await reader.ask(hidden), 0);
    assert.ok(
      await reader.ask(
        `$('.trace td').checkVisibility() || $('.trace .run').checkVisibility()`,
      ),
    );
    assert.equal(await reader.ask(`$('.live').checkVisibility()`), false);
    assert.deepEqual(await reader.ask(CLIPPED), []);
    const ink = await reader.ask('getComputedStyle(document.body).color');
    assert.ok(Number(ink.match(/\d+/)) < 64, ink);
  } finally {
    await reader.browser.send('Emulation.setEmulatedMedia', { media: '' });
  }
}

/** @param {Reader} reader */
export async function printsTheModelOnOneSheet(reader) {
  await reader.visit('appendix-g-the-loop-on-one-page.html');
  for (const [paperWidth, paperHeight] of [
    [8.27, 11.69],
    [8.5, 11],
  ]) {
    const { data } = await reader.browser.send('Page.printToPDF', {
      paperWidth,
      paperHeight,
    });
    assert.equal(atob(data).match(/\/Type \/Page\b/g)?.length, 1);
  }
}

/** @param {Reader} reader */
export async function readsOnAPhoneWithScriptsOff(reader) {
  await reader.browser.resize(PHONE);
  await reader.browser.send('Emulation.setScriptExecutionDisabled', {
    value: true,
  });
  try {
    for (const page of chapters(reader, 3, 4)) {
      await reader.visit(page);
      await reader.click('.trace summary');
      assert.equal(await reader.text('.player button'), '');
      assert.match(
        await reader.text('.trace[open] .print td:last-child'),
        /prints/,
      );
      assert.notEqual(await reader.text('.trace[open] samp'), '');
      assert.match(await reader.text('.trace[open] td:first-child'), /turn 1/);
      const right = await reader.ask(
        `$('.trace[open] table').getBoundingClientRect().right`,
      );
      assert.ok(right <= PHONE.width, `${page}'s table reaches ${right} px`);
    }
  } finally {
    await reader.browser.send('Emulation.setScriptExecutionDisabled', {
      value: false,
    });
  }
}
