const { AsyncLocalStorage } = require('node:async_hooks');
const user = new AsyncLocalStorage();
const say = (label) => () => console.log(label, user.getStore());

async function signIn(name, slowly) {
  if (slowly) await null;
  user.enterWith(name);
}

setImmediate(async () => {
  await signIn('Alice', false);
  say('quickly:')();
});
setImmediate(async () => {
  await signIn('Bob', true);
  say('slowly:')();
});
