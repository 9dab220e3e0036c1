// Rule: a promise that a listener rejects gets a drain in which to find a
// handler.
process.on('unhandledRejection', (reason) => {
  console.log('unhandled', reason);
  if (reason !== 'a') return;
  const b = Promise.reject('b');
  queueMicrotask(() => b.catch(() => console.log('caught b')));
});
Promise.reject('a');
