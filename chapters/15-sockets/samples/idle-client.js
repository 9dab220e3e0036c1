// Each server answers one request, and is closed. Its client stays connected.
const { once } = require('events');
const http = require('http');
const net = require('net');

async function closeWithIdleClient(name, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  client.write('GET / HTTP/1.1\r\nHost: here\r\n\r\n');
  await once(client, 'data');

  const patience = setTimeout(() => {
    console.log(`${name}: still open, so the client leaves`);
    client.destroy();
  }, 200);
  await once(server.close(), 'close');
  console.log(`${name}: closed`);
  clearTimeout(patience);
}

const plain = net.createServer((socket) => socket.resume().write('hi'));
const web = http.createServer((request, response) => response.end('hi'));

closeWithIdleClient('net', plain).then(() => closeWithIdleClient('http', web));
