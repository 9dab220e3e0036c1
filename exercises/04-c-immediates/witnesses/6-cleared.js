// Rule: a cleared immediate is stepped over.
const say = (label) => () => console.log(label);
setImmediate(() => {
  console.log('a');
  clearImmediate(b);
});
const b = setImmediate(say('b'));
setImmediate(say('c'));
