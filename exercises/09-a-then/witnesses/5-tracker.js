// Rule: the tracker hears of an unhandled rejection, and of its first waiter
// only.
process.on('unhandledRejection', () => console.log('unhandled'));
process.on('rejectionHandled', () => console.log('handled'));
const promise = Promise.reject('no');
setImmediate(() => {
  promise.catch(() => console.log('a'));
  promise.catch(() => console.log('b'));
});
