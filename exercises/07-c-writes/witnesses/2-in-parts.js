// Rule: a write that does not fit goes on when there is room, from where it
// left off, and the next waits behind it.
const net = require('net');
const server = net.createServer((socket) => {
  socket.write('a'.repeat(8e6) + 'b');
  socket.end('c');
  server.close();
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  let all = '';
  client.on('data', (bytes) => { all += bytes; });
  client.on('end', () => console.log(all.length, all.slice(-3)));
});
