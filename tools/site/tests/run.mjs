/**
 * @file Reads the built site as a reader would, in each browser.
 * Usage: BUILD CHROMIUM FIREFOX [PATTERN], where PATTERN picks tests by name.
 */
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { Chromium } from './chromium.mjs';
import { Firefox } from './firefox.mjs';
import { DESK, Reader } from './tab.mjs';
import * as drafts from './test_drafts.mjs';
import * as player from './test_player.mjs';
import * as playground from './test_playground.mjs';
import * as practice from './test_practice.mjs';
import * as reading from './test_reading.mjs';
import * as still from './test_still.mjs';

const [build, chromium, firefox, pattern = ''] = process.argv.slice(2);
const site = pathToFileURL(`${build}/site/`).href;

/**
 * @param {Reader} reader
 * @param {(reader: Reader) => Promise<void>} test
 */
async function runTest(reader, test) {
  const { browser } = reader;
  const name = `${browser.constructor.name}: ${test.name}`;
  try {
    await browser.resize(DESK);
    await reader.visit('index.html');
    await reader.ask('(localStorage.clear(), sessionStorage.clear())');
    await test(reader);
    assert.deepEqual(browser.errors, []);
    console.log(`ok      ${name}`);
  } catch (error) {
    console.log(`FAILED  ${name}\n`, error);
    process.exitCode = 1;
  }
  browser.errors.length = 0;
}

/**
 * @param {typeof Chromium | typeof Firefox} Browser
 * @param {string} program
 * @param {Record<string, (reader: Reader) => Promise<void>>} tests
 */
async function runIn(Browser, program, tests) {
  if (!existsSync(program)) {
    console.log(`Skipped: ${Browser.name} is not installed.`);
    return;
  }
  const profile = mkdtempSync(`${build}/browser-profile-`);
  const browser = new Browser(program, profile);
  try {
    await browser.open();
    for (const test of Object.values(tests)) {
      if (test.name.match(pattern))
        await runTest(new Reader(browser, build, site), test);
    }
  } finally {
    await browser.close();
    rmSync(profile, { recursive: true, maxRetries: 5 });
  }
}

const hasEngine = existsSync(`${build}/site/playground-engine.js`);
const desks = { ...playground, ...drafts, ...practice };
const tests = { ...player, ...reading, ...(hasEngine ? desks : {}) };
if (!hasEngine) console.log('Skipped: the playground needs Emscripten.');
await runIn(Chromium, chromium, { ...tests, ...still });
await runIn(Firefox, firefox, tests);
