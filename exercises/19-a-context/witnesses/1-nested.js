// Rule: a run has its value while it lasts, and then the old one is back.
const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());
user.run('Alice', () => {
  user.run('Bob', say('inner'));
  user.exit(say('exit'));
  say('outer')();
});
say('script')();
