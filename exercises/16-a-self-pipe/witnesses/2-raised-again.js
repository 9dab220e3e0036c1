// Rule: a signal that comes during delivery waits for the next call, so the
// loop gets its turn.
let heard = 0;
process.on('SIGHUP', () => {
  console.log('SIGHUP');
  if (++heard < 2) process.kill(process.pid, 'SIGHUP');
});
setImmediate(() => {
  console.log('a');
  setImmediate(() => console.log('b'));
});
process.kill(process.pid, 'SIGHUP');
