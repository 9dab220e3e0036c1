// Rule: a tick that throws ends the run, and those behind it stay queued.
const say = (label) => () => console.log(label);
process.on('uncaughtException', say('caught'));

setImmediate(() => {
  process.nextTick(() => { throw new Error('boom'); });
  process.nextTick(say('tick'));
});
setImmediate(say('immediate'));
