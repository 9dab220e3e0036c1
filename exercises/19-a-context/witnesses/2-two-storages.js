// Rule: to set or put back one storage leaves the others alone.
const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());
const language = new AsyncLocalStorage();
user.run('Alice', () => {
  language.enterWith('Welsh');
  say(language.getStore())();
});
say(language.getStore())();
