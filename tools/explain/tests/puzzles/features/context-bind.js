const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const als = new AsyncLocalStorage();
const log = (label) => console.log(label, als.getStore());
const say = (label) => () => log(label);

const emitter = new (require('events'))();
const bare = AsyncLocalStorage.bind(say('bound to nothing'));
const runThere = als.run('snapshot', () => AsyncLocalStorage.snapshot());
class Job extends AsyncResource {
  constructor() { super('Job'); this.id = 7; }
  finish(done) { this.runInAsyncScope(done, this, 'argument'); return this.emitDestroy(); }
}
const job = als.run('job', () => new Job());

als.run('listener', () => {
  emitter.on('go', say('plain'));
  emitter.on('go', AsyncResource.bind(function (n) { log(`${this === emitter} ${n}`); }));
});
als.run('emitter', () => {
  emitter.emit('go', 3);
  bare();
  console.log(runThere((n) => `${als.getStore()} ${n}`, 4));
  runThere(() => { process.nextTick(say('tick')); als.enterWith('stays inside'); });
  try { runThere(() => { throw new Error('boom'); }); } catch (e) { log(e.message); }
  job.finish(function (label) { log(`${this.id} ${label}`); });
});
console.log(AsyncResource.bind((a, b) => a + b).length);
try { AsyncLocalStorage.bind(1); } catch (e) { console.log(e.code); }
