// Rule: with no listener, a rejection is an uncaught error.
Promise.reject(new Error('boom'));
queueMicrotask(() => console.log('microtask'));
setImmediate(() => console.log('immediate'));
