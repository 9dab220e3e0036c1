const say = (label) => () => console.log(label);

process.on('beforeExit', say('beforeExit'));
process.on('exit', say('exit'));

setImmediate(() => {
  process.nextTick(say('tick'));
  queueMicrotask(say('microtask'));
  process.exit(3);
});
setImmediate(say('next immediate'));
