/** @file Finds the site's pages, and the parts of a player. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';

/** @typedef {import('./tab.mjs').Reader} Reader */

export const PRINTED = '.printed li:not(.unprinted)';
export const MARKED = '.program [aria-current]';
export const FINISHED = `$('#status').textContent !== 'Running…'`;

/** @param {string} path From the project's root. */
export function projectFile(path) {
  return readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
}

/**
 * Returns the folder and the page of each exercise of a kind.
 * @param {string} kind
 */
export function exercises(kind) {
  return readdirSync(new URL('../../../exercises', import.meta.url))
    .filter((name) => /^\d/.test(name))
    .filter((name) =>
      projectFile(`exercises/${name}/README.md`).includes(`- Kind: ${kind}`),
    )
    .map((name) => ({ name, page: `exercises/${name}/README.md.html` }));
}

/**
 * Types into a desk's field, submits it, and waits for the result.
 * @param {Reader} reader
 * @param {string} field
 * @param {string} text
 */
export async function submit(reader, field, text) {
  await reader.fill(field, text);
  await reader.click('#run');
  await reader.until(FINISHED);
}

/** @param {Reader} reader */
export async function reload(reader) {
  await reader.ask(`(window.isOld = true, location.reload())`);
  await reader.until(`!window.isOld && document.readyState === 'complete'`);
}

/**
 * Serves the site from a sub-folder, on loopback, while `use` runs.
 * @param {Reader} reader
 * @param {(root: string) => Promise<void>} use
 * @param {() => Promise<boolean>} letEngineThrough
 */
export async function serve(reader, use, letEngineThrough = async () => true) {
  const server = createServer(async ({ url = '' }, response) => {
    const [, name, kind] =
      url.match(/^\/a\/b\/((?:[\w-]+[/.])+(html|css|js|svg))\??$/) ?? [];
    if (!name || (name.includes('engine') && !(await letEngineThrough())))
      return response.writeHead(404).end();
    const type =
      { js: 'text/javascript', svg: 'image/svg+xml' }[kind] ?? `text/${kind}`;
    response
      .writeHead(200, { 'content-type': type, 'cache-control': 'no-store' })
      .end(readFileSync(`${reader.build}/site/${name}`));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const { port } = /** @type {import('node:net').AddressInfo} */ (
      server.address()
    );
    await use(`http://127.0.0.1:${port}/a/b/`);
  } finally {
    server.close().closeAllConnections();
  }
}

/**
 * Opens this page again in a frame, which shares its storage as a second tab
 * would, and types into a field there.
 * @param {Reader} reader
 * @param {string} field
 * @param {string} text
 */
export function typeInSecondTab(reader, field, text) {
  return reader.ask(`new Promise((resolve) => {
    const frame = Object.assign(document.createElement('iframe'), { src: location.pathname + '?' });
    frame.onload = () => {
      const box = frame.contentDocument.querySelector('${field}');
      box.value = ${JSON.stringify(text)};
      resolve(box.dispatchEvent(new Event('input', { bubbles: true })));
    };
    document.body.append(frame);
  })`);
}

/**
 * Returns the pages of the chapters that `numbers` lists, or of all.
 * @param {Reader} reader
 * @param {number[]} numbers
 */
export function chapters({ build }, ...numbers) {
  return readdirSync(`${build}/site`).filter(
    (page) =>
      /^\d+-/.test(page) &&
      (numbers.length === 0 || numbers.includes(parseInt(page))),
  );
}

/**
 * Returns what `explain` prints, whatever its exit code.
 * @param {Reader} reader
 * @param {string[]} words
 */
export function explain({ build }, ...words) {
  return spawnSync(`${build}/bin/explain`, words, {
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  }).stdout;
}

/**
 * Opens the page that `explain --html` makes of a program.
 * @param {Reader} reader
 * @param {string} source
 * @param {string[]} flags
 */
export async function visitReport(reader, source, ...flags) {
  const stem = `${reader.build}/tools/site/report-${createHash('sha1').update(source).digest('hex')}`;
  writeFileSync(`${stem}.js`, source);
  writeFileSync(
    `${stem}.html`,
    explain(reader, '--html', ...flags, `${stem}.js`),
  );
  await reader.visit(pathToFileURL(`${stem}.html`).href);
}
