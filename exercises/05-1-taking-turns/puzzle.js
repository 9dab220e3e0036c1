const say = (label) => () => console.log(label);

setImmediate(() => {
  queueMicrotask(() => {
    console.log('A');
    process.nextTick(() => {
      console.log('B');
      queueMicrotask(say('C'));
    });
    process.nextTick(say('D'));
  });
  queueMicrotask(say('E'));
  process.nextTick(say('F'));
  console.log('G');
});

setImmediate(say('H'));
