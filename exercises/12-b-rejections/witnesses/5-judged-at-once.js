// Rule: all suspects are judged before any is reported, so a listener comes too
// late to save one.
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('unhandledRejection', () => b.catch(() => {}));
process.on('rejectionHandled', () => {});
Promise.reject('a');
const b = Promise.reject('b');
