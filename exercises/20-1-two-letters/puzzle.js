const { port1, port2 } = new MessageChannel();
const say = (label) => () => console.log(label);

port2.on('message', (message) => {
  console.log(message);
  if (message === 'one') {
    queueMicrotask(() => port1.postMessage('two'));
    process.nextTick(say('tick'));
  }
});

setImmediate(() => {
  port1.postMessage('three');
  port1.close();
  port1.postMessage('four');
  setImmediate(say('second'));
  console.log('first');
});
port1.postMessage('one');
console.log('script');
