const say = (label) => () => console.log(label);

setImmediate(say('immediate'));
queueMicrotask(() => {
  console.log('m1');
  process.nextTick(say('t3'));
  queueMicrotask(say('m3'));
});
process.nextTick(() => {
  console.log('t1');
  queueMicrotask(say('m2'));
  process.nextTick(say('t2'));
});
console.log('script');
