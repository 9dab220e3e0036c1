// Rule: what is queued during poll runs before the check phase.
const net = require('net');
const server = net.createServer((socket) => {
  setImmediate(() => { console.log('immediate'); socket.destroy(); });
  socket.end(() => console.log('finished'));
  server.close();
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1');
});
