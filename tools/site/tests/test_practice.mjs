/** @file Predictions, incidents and the drill, done in the page. */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import {
  FINISHED,
  PRINTED,
  chapters,
  exercises,
  explain,
  projectFile,
  reload,
  serve,
  submit,
  typeInSecondTab,
} from './pages.mjs';
import { PHONE } from './tab.mjs';

/** @typedef {import('./tab.mjs').Reader} Reader */

const IS_RIGHT = `$('#marking').className === 'right'`;

/**
 * Presses Save, and has `learn` grade the file. Returns its exit code.
 * @param {Reader} reader
 * @param {string} name
 */
async function gradeSavedFile(reader, name) {
  const root = `${reader.build}/tools/site/visitor`;
  const [file, text] = await reader.ask(`new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = function () { resolve([this.download, this.href]); };
    $('#save').click();
  })`);
  rmSync(root, { recursive: true, force: true });
  cpSync(
    new URL(`../../../exercises/${name}`, import.meta.url),
    `${root}/exercises/${name}`,
    { recursive: true },
  );
  writeFileSync(
    `${root}/exercises/${name}/${file}`,
    await (await fetch(text)).text(),
  );
  const env = { ...process.env, LOOPBOOK_ROOT: root };
  return spawnSync(`${reader.build}/bin/learn`, ['check', name], { env })
    .status;
}

/** @param {Reader} reader */
export async function marksEveryPrediction(reader) {
  assert.ok(exercises('predict').length > 20);
  for (const { name, page } of exercises('predict')) {
    await reader.visit(page);
    await submit(reader, '#answer', 'something else');
    assert.equal(await reader.ask(IS_RIGHT), false, name);
    assert.match(await reader.text('#marking'), /The rule/, name);
    await submit(
      reader,
      '#answer',
      projectFile(`solutions/${name}/answer.txt`).split('#')[0],
    );
    assert.ok(await reader.ask(IS_RIGHT), name);
  }
}

/** @param {Reader} reader */
export async function gradesEveryIncident(reader) {
  assert.ok(exercises('incident').length >= 15);
  for (const { name, page } of exercises('incident')) {
    await reader.visit(page);
    await reader.click('#run');
    await reader.until(FINISHED);
    assert.match(await reader.text('#marking'), /^FAIL[^]*The rule/, name);
    assert.match(await reader.text('.position'), /^1 /, name);
    await submit(
      reader,
      '#answer',
      projectFile(`solutions/${name}/exercise.js`),
    );
    assert.match(await reader.text('#marking'), /^PASS/, name);
  }
}

/** @param {Reader} reader */
export async function keepsWorkAndSavesItForLearn(reader) {
  await reader.browser.resize(PHONE);
  for (const [kind, file] of [
    ['predict', 'answer.txt'],
    ['incident', 'exercise.js'],
  ]) {
    const [{ name, page }] = exercises(kind);
    const solution = projectFile(`solutions/${name}/${file}`);
    await reader.visit(page);
    await reader.fill('#answer', 'half a thought');
    await reload(reader);
    assert.equal(await reader.ask(`$('#answer').value`), 'half a thought');
    assert.equal(await gradeSavedFile(reader, name), 1);
    await submit(reader, '#answer', solution);
    assert.equal(await gradeSavedFile(reader, name), 0);
    assert.ok(
      (await reader.ask('document.documentElement.scrollWidth')) <= PHONE.width,
    );
    await reader.visit(chapters(reader, parseInt(name))[0]);
    await reader.until(
      `$('main li > a[href*="${name}"] .progress')?.textContent === 'solved'`,
    );
    assert.match(
      await reader.text('.side [aria-current] .progress'),
      /^\d solved$/,
    );
  }
}

/** @param {Reader} reader */
export async function followsASecondTab(reader) {
  await serve(reader, async (root) => {
    await reader.visit(root + exercises('predict')[0].page);
    await typeInSecondTab(reader, '#answer', 'typed there');
    await reader.until(`$('#answer').value === 'typed there'`);
  });
}

/** @param {Reader} reader */
export async function drillsAsLearnDoes(reader) {
  const file = `${reader.build}/tools/site/drilled.js`;
  for (const seed of [1, 2, 3, 4_000_000_000]) {
    const words = ['drill', '--seed', `${seed}`, '--show'];
    const source = spawnSync(`${reader.build}/bin/learn`, words, {
      encoding: 'utf8',
    }).stdout;
    await reader.visit(`drill.html#seed=${seed}`);
    await reader.until(FINISHED);
    assert.deepEqual(
      await reader.texts('#question code'),
      source
        .trimEnd()
        .split('\n')
        .map((line) => line.trim()),
    );
    assert.equal(await reader.text('#result'), '');
    await submit(reader, '#guess', 'something else');
    assert.equal(await reader.ask(IS_RIGHT), false);
    writeFileSync(file, source);
    const orders = explain(reader, '--orders', file).trim().split('\n');
    await submit(reader, '#guess', orders.join(' or '));
    assert.ok(await reader.ask(IS_RIGHT), `seed ${seed}`);
    assert.notEqual(await reader.text(PRINTED), '');
  }
  const tries = (await reader.texts('#topics td:last-child')).map((text) =>
    text.split(' of ').map(Number),
  );
  assert.deepEqual(
    tries.reduce(([a, b], [c, d]) => [a + c, b + d]),
    [0, 4],
  );
  await reader.click('#next');
  await reader.until(`${FINISHED} && location.hash !== '#seed=4000000000'`);
  assert.equal(await reader.ask(`$('#guess').value`), '');
  await reader.ask('history.back()');
  await reader.until(`$('#guess').value !== ''`);
}
