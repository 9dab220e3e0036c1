// Rule: a result that is known too soon waits in the queue, and the next round
// reports it.
const net = require('net');
const server = net.createServer((socket) => {
  setImmediate(() => { console.log('immediate'); socket.destroy(); });
  socket.end(() => console.log('finished'));
  console.log('end has returned');
  server.close();
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1');
});
