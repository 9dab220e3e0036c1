// Rule: a promise that is adopting takes no other answer, though it is still
// pending.
new Promise((resolve) => {
  resolve(new Promise((later) => setImmediate(later, 'first')));
  resolve('second');
}).then(console.log);
