// Rule: a guest that is given work keeps the host alive, even if the host has
// just run the last callback of its own.
setTimeout(() => {
  console.log('timeout');
  require('node:fs').stat('.', () => console.log('stat'));
}, 10);
