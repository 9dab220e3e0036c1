const { readFile, stat } = require('fs');
const say = (label) => () => console.log(label);

readFile(__filename, () => {
  stat(__filename, () => {
    setTimeout(say('timeout'), 0);
    setImmediate(say('again'));
    console.log('stat');
  });
  setImmediate(say('immediate'));
  queueMicrotask(say('microtask'));
  process.nextTick(say('tick'));
  console.log('read');
});
console.log('script');
