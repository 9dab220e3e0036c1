// Sends records to explain; records.c gives their format. They share a pipe with
// the program's standard output, so that the two keep their order. Nothing is
// held back between callbacks, so a program that is killed loses nothing.
'use strict';

const { openSync, unlinkSync, writeSync } = require('node:fs');
const { basename, join } = require('node:path');

const MARK = `\x1e${basename(__dirname)}`;
const LONGEST_FIELD = 600;

let descriptor = -1;
let unsent = '';

/**
 * Only one can remove the token, so a worker that loads us too does nothing.
 * @returns {boolean} Whether this is the thread to record.
 */
function open() {
  try {
    unlinkSync(join(__dirname, 'token'));
  } catch {
    return false;
  }
  descriptor = openSync(join(__dirname, 'records'), 'w');
  return true;
}

/** @param {(string | number)[]} fields */
function send(...fields) {
  const clean = fields.map((field) =>
    `${field}`.slice(0, LONGEST_FIELD).replace(/[\x00-\x1f]/g, ' '));
  unsent += `${MARK}${clean.join('\t')}\n`;
}

/** @param {Uint8Array} [output] What the program printed, to follow. */
function flush(output) {
  if (unsent === '') return;
  const records = Buffer.from(unsent);
  const bytes = output
    ? Buffer.concat([records, output, Buffer.from(`${MARK}printed\n`)])
    : records;
  unsent = '';
  for (let sent = 0; sent < bytes.length;) sent += writeSync(descriptor, bytes, sent);
}

module.exports = { open, send, flush };
