// Rule: a write is sent at once, and calls back later.
const net = require('net');
const server = net.createServer((socket) => {
  setImmediate(() => { console.log('immediate'); socket.destroy(); });
  socket.write('hi', () => console.log('written'));
  console.log('write has returned');
  server.close();
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1').resume();
});
