// The sender promises ten bytes, and is killed after five.
const { fork } = require('child_process');
const net = require('net');

function send(port) {
  const socket = net.connect(port, '127.0.0.1');
  socket.write('10:hello', () => process.kill(process.pid, 'SIGKILL'));
}

function receive(socket) {
  let message = '';
  socket.on('data', (bytes) => (message += bytes));
  socket.on('error', () => console.log('error'));
  socket.on('end', () => console.log(`end, after ${message}`));
  this.close();
}

if (process.argv[2]) {
  send(Number(process.argv[2]));
} else {
  const server = net.createServer(receive);
  server.listen(0, '127.0.0.1', () => {
    fork(__filename, [server.address().port]);
  });
}
