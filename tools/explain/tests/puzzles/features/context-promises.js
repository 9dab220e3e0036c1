const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
const log = (label) => console.log(label, als.getStore());
const say = (label) => () => log(label);

const made = als.run('made', () => Promise.withResolvers());
als.run('then', () => made.promise.then(say('then')).finally(say('finally')));
made.promise.then(say('bare then'));
als.run('await', async () => { await made.promise; log('await'); await 1; log('again'); });
als.run('resolver', () => made.resolve());

const adopter = als.run('made', () => Promise.withResolvers());
als.run('resolver', () => adopter.resolve({ then: say('thenable') }));
als.run('catch', () => Promise.reject(1).then(say('skipped')).catch(say('catch')));
als.run('all', () => Promise.all([made.promise, 2]).then(say('all')));

async function* numbers() { log('body 1'); yield 1; log('body 2'); await 0; log('body 3'); }
const generator = als.run('creator', numbers);
als.run('first', () => generator.next())
  .then(() => als.run('second', () => generator.next()))
  .then(() => als.run('sleep', () => require('timers/promises').setTimeout(1).then(say('slept'))));
