// Turns rows into the text of a file. format(row) is slow, and synchronous.

/* Why: a drain runs until no tick or microtask is left, so awaiting a ready
   value yields to other microtasks and to nothing else. An immediate that is
   queued now runs after the next poll, and one that it queues waits for the
   poll after that. */
async function exportRows(rows, format) {
  const lines = [];

  // BEGIN loop
  for (const row of rows) {
    lines.push(format(row));
    await new Promise((resolve) => setImmediate(resolve));
  }
  // END
  return lines.join('\n');
}

module.exports = { exportRows };
