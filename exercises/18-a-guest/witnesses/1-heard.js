// Rule: files are libuv's business, but their callbacks run in the host's poll
// phase, and the process ends when they are done.
require('node:fs').stat('.', () => {
  console.log('stat');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
