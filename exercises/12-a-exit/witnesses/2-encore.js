// Rule: `beforeExit` may revive the loop, even by way of a microtask. Only a
// drain follows `exit`.
let encores = 1;
process.on('beforeExit', async () => {
  console.log(await 'beforeExit');
  if (encores-- > 0) setImmediate(() => console.log('encore'));
});
process.on('exit', () => {
  setImmediate(() => console.log('immediate'));
  queueMicrotask(() => console.log('microtask'));
});
