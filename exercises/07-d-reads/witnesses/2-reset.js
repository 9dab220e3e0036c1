// Rule: an error is passed on as an error, and never as the end.
const net = require('net');
const server = net.createServer((socket) => {
  socket.on('data', () => socket.resetAndDestroy());
  server.close();
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1')
    .on('error', (error) => console.log('error', error.code))
    .on('end', () => console.log('end'))
    .write('hi');
});
