const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
const log = (label) => console.log(label, als.getStore());
const say = (label) => () => log(label);

const boom = (label) => () => { throw new Error(label); };
process.on('uncaughtException', (error) => log(`uncaught ${error.message}`));
process.on('unhandledRejection', say('unhandled'));
process.on('exit', say('exit'));

const { reject } = als.run('made', () => Promise.withResolvers());
als.run('rejecter', () => reject(1));
als.run('microtask', () => queueMicrotask(boom('microtask')));
als.run('timer', () => setTimeout(() => {
  als.run('tick', () => setTimeout(() => process.nextTick(() => {
    als.run('leaver', () => setTimeout(() => process.exit(0), 1));
    throw new Error('tick');
  }), 1));
  als.run('inner', boom('timer'));
}, 1));
