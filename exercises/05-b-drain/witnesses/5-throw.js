// Rule: a tick that throws ends the drain.
const say = (label) => () => console.log(label);
process.on('uncaughtException', say('caught'));

setImmediate(() => {
  process.nextTick(() => { throw new Error('boom'); });
  queueMicrotask(say('microtask'));
});
setImmediate(say('immediate'));
