// Rule: a hook that is stopped before it is reached is not called, and the
// rest still are. Here each immediate is a hook.
const say = (label) => () => console.log(label);
setImmediate(() => {
  console.log('A');
  clearImmediate(b);
});
const b = setImmediate(say('B'));
setImmediate(say('C'));
