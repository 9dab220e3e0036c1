// Rule: a message waits until its port is started.
const { port1, port2 } = new MessageChannel();

port1.postMessage('early');
setTimeout(() => {
  console.log('listening');
  port2.once('message', (message) => console.log(message));
}, 10);
