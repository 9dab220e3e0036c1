// Rule: a run goes on until the ring is empty. A tick that is queued by a
// tick waits for nothing else.
const say = (label) => () => console.log(label);
queueMicrotask(say('microtask'));
process.nextTick(() => {
  console.log('a');
  process.nextTick(say('b'));
});
