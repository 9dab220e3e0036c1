// Rule: every queue carries the value.
const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());
user.run('Alice', () => process.nextTick(say('tick')));
user.run('Bob', () => queueMicrotask(say('microtask')));
user.run('Carol', () => setImmediate(() => {
  say('immediate')();
  require('node:fs').stat('.', say('file'));
}));
