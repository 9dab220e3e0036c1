// Rule: what comes between two reads waits for the second.
const net = require('net');
let peer;
const server = net.createServer((socket) => (peer = socket).write('a'));
server.listen(0, '127.0.0.1', async () => {
  for await (const chunk of net.connect(server.address().port, '127.0.0.1')) {
    console.log(`read ${chunk}`);
    if (peer.writable) peer.end('b');
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  server.close(() => console.log('end'));
});
