// Rule: `process.exit()` lets the listener see its code, and then nothing more
// runs.
process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', (code) => console.log('exit', code));
setImmediate(() => {
  queueMicrotask(() => console.log('microtask'));
  process.exit(3);
});
setImmediate(() => console.log('immediate'));
