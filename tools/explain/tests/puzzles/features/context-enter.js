const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
const log = (label) => console.log(label, als.getStore());
const say = (label) => () => log(label);

process.nextTick(() => { als.enterWith('in a tick'); process.nextTick(say('its child')); });
process.nextTick(say('its sibling'));
Promise.resolve().then(() => als.enterWith('in a handler')).then(say('next link'));

async function early() { als.enterWith('before an await'); await null; als.enterWith('after'); }
async function caller() { const done = early(); log('caller'); await done; log('caller'); }

setImmediate(caller);
setImmediate(() => {
  als.enterWith('older');
  process.nextTick(say('asked for under an older value'));
  als.enterWith('newer');
  process.nextTick(say('asked for before disable'));
  als.disable();
  log('disabled');
  als.run('again', say('enabled'));
});
