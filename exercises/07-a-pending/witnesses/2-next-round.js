// Rule: what is added during a round waits for the next, so poll gets a look
// in.
const net = require('net');
let client;
const server = net.createServer((socket) => {
  socket.on('finish', () => console.log('first'));
  socket.on('finish', () => client.end(() => console.log('second')));
  setImmediate(() => socket.end('bye'));
  server.close();
}).listen(0, '127.0.0.1', () => {
  client = net.connect(server.address().port, '127.0.0.1');
  client.on('data', (bytes) => console.log(`data ${bytes}`));
});
