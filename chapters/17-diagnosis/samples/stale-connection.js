const http = require('node:http');
const agent = new http.Agent({ keepAlive: true });
const server = http.createServer((request, response) => response.end());

const get = () => new Promise((resolve) => {
  const options = { host: '127.0.0.1', port: server.address().port, agent };
  const request = http.get(options, (response) => {
    response.resume().on('end', () => setImmediate(resolve, 'ok'));
  });
  request.on('error', ({ code }) => {
    resolve(`${code}, reused: ${request.reusedSocket}`);
  });
});

server.listen(0, '127.0.0.1', async () => {
  console.log('first:', await get());
  // What a server elsewhere does while we stall: it tires of the connection.
  server.closeIdleConnections();
  console.log('second:', await get());
  console.log('again:', await get());
  server.close();
});
