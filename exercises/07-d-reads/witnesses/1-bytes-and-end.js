// Rule: bytes that arrive are passed on, and then the end, once.
const net = require('net');
const server = net.createServer((socket) => {
  socket.end('hello');
  server.close();
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1')
    .on('data', (bytes) => console.log(`data ${bytes}`))
    .on('end', () => console.log('end'));
});
