// Rule: what is queued when a turn begins runs before its poll.
const net = require('net');
const server = net.createServer((socket) => {
  socket.on('finish', () => console.log('finish'));
  setImmediate(() => socket.end('bye'));
  server.close();
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1')
    .on('data', (bytes) => console.log(`data ${bytes}`));
});
