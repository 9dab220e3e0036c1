// Rule: when a timeout fires, a drain follows its task.
const say = (label) => () => console.log(label);
setTimeout(() => {
  console.log('a');
  process.nextTick(say('tick'));
}, 10);
setTimeout(say('b'), 10);
