const { AsyncLocalStorage } = require('node:async_hooks');
const id = new AsyncLocalStorage();
const say = (label) => () => console.log(label + (id.getStore() ?? 0));

const jobs = [];
let open;
const gate = id.run(1, () => new Promise((resolve) => { open = resolve; }));

id.run(2, async () => {
  jobs.push(say('A'), AsyncLocalStorage.bind(say('B')));
  await gate;
  say('C')();
});
id.run(3, () => setImmediate(() => {
  id.run(4, open);
  for (const job of jobs) process.nextTick(job);
  id.exit(() => queueMicrotask(say('D')));
  say('E')();
}));
gate.then(say('F'));
