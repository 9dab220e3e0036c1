const net = require('node:net');

const say = (label) => () => console.log(label);

const server = net.createServer((peer) => peer.resume());

server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1', () => {
    socket.on('close', say('close'));
    socket.destroy();
    process.nextTick(say('tick'));
    setImmediate(() => {
      console.log('immediate');
      setImmediate(say("next turn's immediate"));
      server.close();
    });
  });
});
