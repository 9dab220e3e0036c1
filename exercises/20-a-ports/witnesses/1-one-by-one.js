// Rule: messages come in poll, and each is followed by a drain.
const { port1, port2 } = new MessageChannel();

setImmediate(() => console.log('immediate'));
port2.on('message', (message) => {
  console.log(message);
  queueMicrotask(() => console.log('microtask'));
});
port1.postMessage('a');
port1.postMessage('b');
port1.close();
