/** @file Nothing that is typed in the playground is lost. */
import assert from 'node:assert/strict';
import {
  FINISHED,
  PRINTED,
  reload,
  serve,
  submit,
  typeInSecondTab,
} from './pages.mjs';

/** @typedef {import('./tab.mjs').Reader} Reader */

const FORM = `[$('#source').value, $('#guess').value]`;

/** @param {Reader} reader */
export async function keepsADraft(reader) {
  await reader.visit('playground.html#code=console.log(1)');
  await reader.until(FINISHED);
  await reader.click('#source');
  await reader.fill('#source', 'mine ');
  await reader.browser.press('/');
  await reload(reader);
  assert.deepEqual(await reader.ask(FORM), ['mine /', '']);
  await reader.visit('playground.html#code=console.log(2)');
  await reader.visit('playground.html');
  assert.deepEqual(await reader.ask(FORM), ['mine /', '']);
  await reader.click('#share');
  await reader.until(`location.hash === '#code=mine%20%2F'`);
  assert.match(await reader.text('#status'), /on this computer/);
}

/** @param {Reader} reader */
export async function comesBackFromALinkOrAnExample(reader) {
  await reader.visit('playground.html');
  await reader.fill('#source', 'mine');
  await reader.fill('#guess', 'my guess');
  for (const leave of [
    `location.hash = '#code=console.log(2)'`,
    `($('#examples').value = $('optgroup:last-child option').value, $('#examples').onchange())`,
  ]) {
    await reader.ask(leave);
    await reader.until(`$('#source').value !== 'mine'`);
    assert.equal(await reader.ask(`$('#guess').value`), '');
    await reader.fill('#source', 'an edit');
    await reader.ask('history.back()');
    await reader.until(`$('#source').value !== 'an edit'`);
    assert.deepEqual(await reader.ask(FORM), ['mine', 'my guess']);
  }
  assert.equal((await reader.texts('#drafts option')).length, 3);
}

/** @param {Reader} reader */
export async function opensTheMenuOnAnArrow(reader) {
  await reader.visit('playground.html');
  await reader.fill('#source', 'mine');
  // A real list would be a window of its own, which no test can see or close.
  await reader.ask(
    `($('#examples').showPicker = () => (window.isShown = true), $('#examples').focus())`,
  );
  await reader.browser.press('ArrowDown');
  await reader.until('window.isShown');
  assert.deepEqual(await reader.ask(FORM), ['mine', '']);
}

/** @param {Reader} reader */
export async function passesOnAQuestionUnanswered(reader) {
  await reader.visit('playground.html#code=console.log(1)&guess=2&wait');
  await reader.click('#share');
  await reader.until(`location.hash === '#code=console.log(1)&wait'`);
}

/** @param {Reader} reader */
export async function keepsEachTabsDraft(reader) {
  await serve(reader, async (root) => {
    await reader.visit(`${root}playground.html`);
    await reader.fill('#source', 'first');
    await typeInSecondTab(reader, '#source', 'second');
    await reload(reader);
    assert.deepEqual(await reader.ask(FORM), ['first', '']);
    assert.match(await reader.text('#drafts option'), /second.*first/);
  });
}

/** @param {Reader} reader */
export async function keepsAGuessAndAPlace(reader) {
  const state = `[$('#guess').value, $('#marking').textContent, $('[aria-pressed=true]').firstChild.data, $('.position').textContent]`;
  await reader.visit('playground.html');
  await reader.fill('#guess', 't i');
  await submit(
    reader,
    '#source',
    `setTimeout(() => console.log('t')); setImmediate(() => console.log('i'));`,
  );
  await reader.click('.orders button');
  await reader.click('.leap');
  const before = await reader.ask(state);
  await reload(reader);
  await reader.until(FINISHED);
  assert.deepEqual(await reader.ask(state), before);
}

/** @param {Reader} reader */
export async function opensTheSecondEditionsDraft(reader) {
  await reader.visit('playground.html');
  await reader.ask(
    `localStorage.setItem('loopbook-draft', '#code=console.log(%22%C3%A9%22)&host=module&assume-files')`,
  );
  await reader.visit('playground.html');
  assert.deepEqual(
    await reader.ask(`[$('#host').value, $('#assume-files').checked]`),
    ['module', true],
  );
  await reader.click('#run');
  await reader.until(FINISHED);
  assert.equal(await reader.text(PRINTED), 'é');
}

/** @param {Reader} reader */
export async function saysWhenStorageIsFull(reader) {
  await reader.visit('playground.html');
  assert.ok(await reader.ask(`$('#unsaved').hidden`));
  await reader.ask(
    `void (Storage.prototype.setItem = () => { throw new Error('full'); })`,
  );
  await reader.fill('#source', 'mine');
  assert.ok(await reader.ask(`$('#unsaved').checkVisibility()`));
  await reload(reader);
  assert.deepEqual(await reader.ask(FORM), ['mine', '']);
}
