// Rule: a drain follows each immediate.
const say = (label) => () => console.log(label);
setImmediate(() => {
  console.log('a');
  process.nextTick(say('tick'));
});
setImmediate(say('b'));
