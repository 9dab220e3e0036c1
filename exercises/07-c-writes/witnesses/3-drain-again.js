// Rule: a stream that has drained, and fills again, drains again.
const net = require('net');
const server = net.createServer((socket) => {
  let left = 2;
  const flood = () => (left-- ? socket.write(Buffer.alloc(8e6)) : socket.end());
  socket.on('drain', () => { console.log('drain'); flood(); });
  flood();
  server.close();
}).listen(0, '127.0.0.1', () => {
  net.connect(server.address().port, '127.0.0.1').resume();
});
