const http = require('node:http');

const server = http.createServer((request, response) => {
  setTimeout(() => response.end('Hello from your loop\n'), 20);
});

server.listen(process.argv[2] ?? 8000, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});
