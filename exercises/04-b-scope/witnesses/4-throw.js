// Rule: a task that throws is not followed by a drain.
const say = (label) => () => console.log(label);
process.on('uncaughtException', say('caught'));

setImmediate(() => {
  process.nextTick(say('tick'));
  throw new Error('boom');
});
setImmediate(say('second'));
