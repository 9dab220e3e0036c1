// Rule: ticks run between any two callbacks.
const say = (label) => () => console.log(label);
setImmediate(() => {
  console.log('a');
  process.nextTick(say('tick'));
});
setImmediate(say('b'));
