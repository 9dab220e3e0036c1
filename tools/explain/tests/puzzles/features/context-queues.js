const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
const log = (label) => console.log(label, als.getStore());
const say = (label) => () => log(label);

als.run('tick', () => process.nextTick(say('tick')));
process.nextTick(say('bare tick'));
als.run('microtask', () => queueMicrotask(say('microtask')));
clearImmediate(als.run('cleared', () => setImmediate(say('never'))));
als.run('immediate', () => setImmediate(() => {
  log('immediate');
  als.run('file', () => require('fs').readFile(__filename, afterFile));
}));

function afterFile() {
  log('file');
  als.run('hash', () => require('crypto').pbkdf2('a', 'b', 1, 8, 'sha1', afterHash));
}

function afterHash() {
  log('hash');
  let beats = 0;
  const interval = als.run('interval', () => setInterval(() => {
    log('beat');
    als.enterWith('changed');
    if (++beats === 2) { clearInterval(interval); refresh(); }
  }, 1));
}

function refresh() {
  let times = 0;
  const timer = als.run('first', () => setTimeout(() => {
    log('timer');
    if (++times === 1) als.run('third', () => setImmediate(() => timer.refresh()));
  }, 1));
  als.run('second', () => timer.refresh());
}
