// A client writes two bytes to a server in the same process.
const net = require('net');
const say = (label) => () => console.log(label);

const server = net.createServer((visitor) => visitor.resume());

server.listen(0, '127.0.0.1', () => {
  const socket = net.connect(server.address().port, '127.0.0.1', () => {
    setImmediate(say('immediate'));
    socket.write('hi', say('written'));
    console.log('write has returned');
    socket.end(() => server.close());
  });
});
