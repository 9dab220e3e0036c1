const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());

let open;
const ready = new Promise((resolve) => { open = resolve; });

user.run('Alice', () => {
  setTimeout(say('timer'), 10);
  ready.then(say('then'));
});
user.run('Bob', () => {
  process.nextTick(say('tick'));
  open();
});
say('script')();
