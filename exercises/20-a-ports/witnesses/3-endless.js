// Rule: a batch takes in newcomers, but ends after 1,000.
const { port1, port2 } = new MessageChannel();
let heard = 0;

port2.on('message', () => port1.postMessage(++heard));
port1.postMessage(0);
setImmediate(() => {
  console.log(heard);
  port2.close();
});
