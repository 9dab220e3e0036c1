// Rule: a queue that has been emptied can be filled again.
const say = (label) => () => console.log(label);
queueMicrotask(() => {
  console.log('a');
  queueMicrotask(say('b'));
});
setImmediate(() => queueMicrotask(say('c')));
