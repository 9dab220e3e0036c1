// Rule: a send during a wake-up's own callback is not lost.
const { port1, port2 } = new MessageChannel();
let heard = 0;
port1.on('message', () => {
  console.log('heard', ++heard);
  if (heard < 3) port2.postMessage(0);
  else port1.close();
});
port2.postMessage(0);
