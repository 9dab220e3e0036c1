// Reads the call stack, to find which line of the program asked for something.
'use strict';

const { realpathSync } = require('node:fs');
const { findSourceMap } = require('node:module');
const { isAbsolute, relative } = require('node:path');
const { fileURLToPath } = require('node:url');
const { runInNewContext } = require('node:vm');

/**
 * @typedef {object} Place
 * @property {number} line In the main file; 0 if it is anywhere else.
 * @property {number} column
 * @property {string} text Such as "line 3" or "lib/db.js:12".
 */

/**
 * @typedef {object} Sighting
 * @property {Place} [place] The program's innermost frame.
 * @property {Place} [entry] Where its outermost function begins.
 * @property {string} through The package that it called, if any.
 * @property {string} builtIn The built-in that was called last, if any.
 * @property {boolean} isDirect The program itself asked, and not Node's code.
 * @property {boolean} isBare Nothing is running but V8 and Node's queues.
 * @property {boolean} isModule What is waited for here leads to modules' top levels.
 * @property {boolean} isLoading Only Node's code is running, for its module loader.
 * @property {boolean} isJudging Node is judging a rejection or an error.
 * @property {(string | number)[]} stack Names and lines, innermost first.
 */

const MOST_FRAMES = 40;
const HOOKS = /^node:(internal\/)?(async|promise)_hooks$/;
const SCHEDULERS = /^node:(timers|internal\/(timers|process\/task_queues))$/;
const PACKAGE = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/;

const folder = process.cwd();
const main = realpathSync(process.argv[1]);

/** @type {Map<string, string>} */
const shortNames = new Map();

/**
 * It has an `Error` of its own, since the program may change or freeze the usual
 * one. V8 gives a string instead of frames while it is formatting another stack.
 * @type {() => NodeJS.CallSite[]}
 */
const captureFrames = runInNewContext(`
  Error.stackTraceLimit = ${MOST_FRAMES};
  Error.prepareStackTrace = (_, frames) => frames;
  () => { const { stack } = new Error(); return Array.isArray(stack) ? stack : []; }`,
{}, __filename);

/**
 * @param {string} file A path or a URL.
 * @returns {string} Its path from the working folder, or "" for the main file.
 */
function shorten(file) {
  let name = shortNames.get(file);
  if (name === undefined) {
    const path = file.startsWith('file:') ? fileURLToPath(file) : file;
    name = path === main ? '' : isAbsolute(path) ? relative(folder, path) : path.slice(0, 40);
    shortNames.set(file, name);
  }
  return name;
}

/**
 * @param {string} file
 * @param {number | null} line
 * @param {number | null} column
 * @returns {Place}
 */
function placeOf(file, line, column) {
  const name = shorten(file);
  return name === ''
    ? { line: line ?? 0, column: column ?? 1, text: `line ${line}` }
    : { line: 0, column: 1, text: `${name}:${line}` };
}

/**
 * A TypeScript loader moves lines, and leaves a map that leads back to them.
 * @type {typeof placeOf}
 */
function sourceOf(file, line, column) {
  const origin = findSourceMap(file)?.findOrigin(line ?? 1, column ?? 1);
  return origin && 'fileName' in origin
    ? placeOf(origin.fileName, origin.lineNumber, origin.columnNumber)
    : placeOf(file, line, column);
}

/**
 * @param {string} file
 * @returns {string | undefined} The package that a file is in, if any.
 */
function packageOf(file) {
  return shorten(file) === '' ? undefined : PACKAGE.exec(file)?.[1];
}

/**
 * Node's own frames are left out, and those of packages are folded into one.
 * @returns {Sighting} What is on the stack now.
 */
function look() {
  /** @type {Sighting} */
  const seen = {
    through: '', builtIn: '', stack: [],
    isDirect: true, isBare: true, isModule: false, isLoading: false, isJudging: false,
  };
  let isInPackage = false;

  for (const frame of captureFrames()) {
    const file = frame.getFileName() ?? '';
    if (file.startsWith(__dirname) || HOOKS.test(file)) continue;
    if (file === '') {
      seen.builtIn ||= seen.place ? '' : (frame.getFunctionName() ?? '');
    } else if (file.startsWith('node:')) {
      seen.isDirect &&= seen.place !== undefined || SCHEDULERS.test(file);
      seen.isModule ||= seen.isBare && file.endsWith('/esm/module_job') &&
        frame.getFunctionName() === 'run' && !frame.isAsync();
      seen.isLoading ||= file.includes('/modules/esm/');
      seen.isJudging ||= /\/process\/(promises|execution)$/.test(file);
    } else if (packageOf(file) !== undefined) {
      if (!isInPackage) seen.stack.push(`(${packageOf(file)})`, 0);
      if (!seen.place) seen.through = packageOf(file) ?? '';
      isInPackage = true;
    } else {
      const place = sourceOf(file, frame.getLineNumber(), frame.getColumnNumber());
      const name = frame.getFunctionName() ?? '';
      seen.place ??= place;
      isInPackage = false;
      if (frame.isAsync()) continue;
      seen.entry = sourceOf(file, frame.getEnclosingLineNumber(), frame.getEnclosingColumnNumber());
      seen.stack.push(place.line ? name : `${name} (${place.text})`, place.line);
    }
    seen.isBare &&= file === '' || frame.isAsync() || SCHEDULERS.test(file);
  }
  seen.isLoading &&= seen.stack.length === 0;
  seen.isDirect &&= seen.place !== undefined && seen.through === '';
  return seen;
}

/**
 * @param {unknown} error
 * @returns {Place | undefined} The program's innermost line in its stack.
 */
function originOf(error) {
  const stack = error instanceof Error ? `${error.stack}` : '';
  const frames = /^ +at (?:.*\()?((?:file:)?\/.+):(\d+):(\d+)\)?$/gm;
  const found = [...stack.matchAll(frames)].find(
    ([, file]) => !file.startsWith(__dirname) && packageOf(file) === undefined,
  );
  return found && placeOf(found[1], Number(found[2]), Number(found[3]));
}

module.exports = { look, originOf };
