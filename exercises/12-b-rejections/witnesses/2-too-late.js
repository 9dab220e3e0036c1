// Rule: a handler that comes after the report is reported too, ahead of any new
// rejection.
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('rejectionHandled', () => console.log('handled after all'));
const a = Promise.reject('a');
setImmediate(() => {
  Promise.reject('b');
  a.catch(() => {});
});
