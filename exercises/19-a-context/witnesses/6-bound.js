// Rule: a bound function enters its snapshot, even NULL, and comes back.
const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());
const early = AsyncLocalStorage.bind(say('early'));
const hers = user.run('Alice', () => AsyncLocalStorage.bind(say('hers')));
user.run('Bob', () => {
  early();
  hers();
  say('back')();
});
