const say = (label) => () => console.log(label);

process.on('uncaughtException', say('caught'));
process.nextTick(say('yew'));
queueMicrotask(say('elm'));
console.log('oak');

await new Promise((resolve) => {
  setImmediate(() => {
    resolve();
    throw new Error('boom');
  });
  setImmediate(say('ash'));
  setImmediate(say('bay'));
});

process.nextTick(say('box'));
console.log('fir');
