// Rule: a read fulfils with what arrives, and at the end with nothing.
const net = require('net');
const server = net.createServer((socket) => {
  socket.end('hello');
  server.close();
}).listen(0, '127.0.0.1', async () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  for await (const chunk of client) console.log(`read ${chunk}`);
  console.log('end');
});
