// Rule: what was sent is heard in poll, oldest wake-up first. Each MessagePort
// is one of libuv's wake-ups.
const [a, b] = [new MessageChannel(), new MessageChannel()];
a.port1.on('message', () => console.log('a'));
b.port1.on('message', () => console.log('b'));
setImmediate(() => {
  console.log('immediate');
  a.port1.close();
  b.port1.close();
});
b.port2.postMessage(0);
a.port2.postMessage(0);
console.log('sent');
