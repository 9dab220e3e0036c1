// The peer answers at once. Then our own loop stalls, past the deadline.
const { once } = require('node:events');
const net = require('node:net');

async function ask(name, giveUp) {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect(server.address().port, '127.0.0.1');
  const [peer] = await once(server, 'connection');
  await new Promise(setImmediate);

  const outcome = new Promise((resolve) => {
    client.on('data', () => resolve('answered'));
    setTimeout(giveUp, 20, () => resolve('timed out'));
  });
  peer.end('here you are');
  for (const end = Date.now() + 50; Date.now() < end;);

  console.log(`${name}: ${await outcome}`);
  server.close();
}

ask('sick', (fail) => fail()).then(() => ask('cured', setImmediate));
