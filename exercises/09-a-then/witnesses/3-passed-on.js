// Rule: with no handler for it, an outcome is passed on, and that takes a
// round. Such a waiter still makes its source `handled`.
Promise.reject('no').then(() => console.log('skipped')).catch(console.log);
Promise.resolve('yes').catch(() => console.log('skipped')).then(console.log);
Promise.resolve('first').then(console.log);
