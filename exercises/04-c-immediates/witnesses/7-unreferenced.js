// Rule: only a referenced immediate keeps the loop alive.
const say = (label) => () => console.log(label);
setImmediate(() => {
  console.log('last');
  setImmediate(say('never')).unref();
});
