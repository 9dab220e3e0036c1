setTimeout(() => {
  console.log('T');
  process.nextTick(() => console.log('tick'));
}, 0);

setImmediate(() => {
  console.log('A');
  setImmediate(() => console.log('C'));
});

setImmediate(() => console.log('B'));
