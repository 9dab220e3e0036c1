// Rule: a callback sees the value of when it was asked for, whatever has
// been stored since.
const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());
async function handle(label) {
  await null;
  say(label)();
}
user.run('Alice', handle, 'first');
user.run('Bob', handle, 'second');
