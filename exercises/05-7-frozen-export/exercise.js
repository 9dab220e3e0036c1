// Turns rows into the text of a file. format(row) is slow, and synchronous.

async function exportRows(rows, format) {
  const lines = [];

  for (const row of rows) {
    lines.push(format(row));
    await Promise.resolve(); // Let other requests in.
  }
  return lines.join('\n');
}

module.exports = { exportRows };
