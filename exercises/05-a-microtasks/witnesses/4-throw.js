// Rule: a microtask that throws does not end the run.
const say = (label) => () => console.log(label);
process.on('uncaughtException', say('caught'));

setImmediate(() => {
  queueMicrotask(() => { throw new Error('boom'); });
  queueMicrotask(say('microtask'));
});
setImmediate(say('immediate'));
