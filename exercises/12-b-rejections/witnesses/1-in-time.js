// Rule: a handler that comes before the report is in time. The other rejections
// are announced, oldest first.
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
const [a, b, c] = ['a', 'b', 'c'].map((reason) => Promise.reject(reason));
queueMicrotask(() => b.catch(() => console.log('caught b')));
setImmediate(() => console.log('immediate'));
