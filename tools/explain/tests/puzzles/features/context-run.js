const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
const log = (label) => console.log(label, als.getStore());
const say = (label) => () => log(label);

const other = new AsyncLocalStorage({ name: 'other', defaultValue: 'default' });
console.log(other.name, als.name === '', other.getStore(), als);
console.log(als.run(1, (a, b) => a + b + als.getStore(), 10, 100));
als.run('outer', () => {
  als.run('inner', say('nested'));
  als.exit((label) => { log(label); process.nextTick(say('tick from exit')); }, 'exit');
  try { als.run('thrower', () => { throw new Error('boom'); }); } catch (e) { log(e.message); }
  other.run('both', () => console.log(als.getStore(), other.getStore()));
  other.exit(() => console.log(other.getStore()));
  other.run('both', () => als.enterWith('outlasts the other run'));
  log('after');
});
log('script');
console.log(other.getStore());
als.run(undefined, () => als.enterWith('outlasts a run that changed nothing'));
log('script');
try { als.run(1, 2); } catch (e) { console.log(e.name); }
