const say = (label) => () => console.log(label);

setImmediate(() => {
  console.log('A');
  setImmediate(say('B'));
  process.nextTick(() => {
    console.log('C');
    process.nextTick(say('D'));
  });
});

process.nextTick(() => {
  console.log('E');
  process.nextTick(say('F'));
  setImmediate(say('G'));
});

process.nextTick(say('H'));
setImmediate(say('I'));
console.log('J');
