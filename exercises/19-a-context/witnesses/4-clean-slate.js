// Rule: a value ends with the task that entered it.
const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());
process.nextTick(() => {
  user.enterWith('Alice');
  say('first')();
});
process.nextTick(say('second'));
