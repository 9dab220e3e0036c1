const { AsyncLocalStorage } = require('node:async_hooks');
const net = require('node:net');
const user = new AsyncLocalStorage();

const echo = net.createServer((peer) => peer.pipe(peer));
echo.listen(0, '127.0.0.1', () => {
  const { port } = echo.address();
  const socket = user.run('Alice', () => net.connect(port, '127.0.0.1'));

  user.run('Bob', () => {
    socket.on('data', (reply) => {
      console.log(`${reply} arrives as ${user.getStore()}`);
      echo.close();
    });
    socket.end("Bob's reply");
  });
});
