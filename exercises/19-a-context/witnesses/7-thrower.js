// Rule: a listener for a throw sees the thrower's value.
const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());
process.on('uncaughtException', say('listener'));
user.run('Alice', () => setImmediate(() => {
  throw new Error('boom');
}));
