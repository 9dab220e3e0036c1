const net = require('node:net');
const say = (label) => () => console.log(label);

const server = net.createServer((theirs) => {
  theirs.resume().on('end', say('the other end hears'));
  server.close();
  setTimeout(() => setImmediate(hangUp), 50);
});
let ours;

function hangUp() {
  ours.on('close', say('close')).destroy();
  setImmediate(say('next immediate'));
}

server.listen(0, '127.0.0.1', () => {
  ours = net.connect(server.address().port, '127.0.0.1');
});
