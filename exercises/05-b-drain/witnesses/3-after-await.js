// Rule: a drain ends only when both queues are empty.
const say = (label) => () => console.log(label);
setImmediate(async () => {
  await null;
  process.nextTick(say('tick'));
  Promise.resolve().then(say('promise'));
});
setImmediate(say('immediate'));
