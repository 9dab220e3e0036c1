// The workloads, on Node. It takes and prints what side.h describes.
'use strict';

const { once } = require('events');
const http = require('http');
const net = require('net');

const WARM_UP_RUNS = 5;
const ACTIVE_CONNECTIONS = 100;
const HTTP_CLIENTS = 10;
const MESSAGE = Buffer.alloc(64);

let done = 0;

function count() {
  done++;
}

/** @type {Record<string, (size: number) => void>} */
const bursts = {
  ticks(size) {
    for (let i = 0; i < size; i++) process.nextTick(count);
  },
  promises(size) {
    const settled = Promise.resolve();
    for (let i = 0; i < size; i++) settled.then(count);
  },
  chain(size) {
    Promise.resolve().then(function extend() {
      if (++done < size) Promise.resolve().then(extend);
    });
  },
  async await(size) {
    for (; done < size; done++) await done;
  },
  immediates(size) {
    for (let i = 0; i < size; i++) setImmediate(count);
  },
};

/**
 * Returns a function that does the workload at a size, and waits for its end.
 * @typedef {(size: number) => Promise<void>} Run
 * @param {string} workload
 * @returns {Run}
 */
function prepareBurst(workload) {
  return (size) =>
    new Promise((resolve) => {
      bursts[workload](size);
      setImmediate(resolve); // A later immediate follows every kind.
    });
}

/**
 * Opens the connections, with both ends of each in this process.
 * @returns {Promise<Run>}
 */
async function prepareSockets() {
  let unsent = 0;
  let owed = 0;
  let finish = () => {};

  /** @param {import('net').Socket} socket */
  const echo = (socket) =>
    socket.on('data', (message) => {
      done++;
      if (unsent-- > 0) socket.write(message);
      else if (done === owed) finish();
    });
  const server = net.createServer(echo).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const { port } = /** @type {import('net').AddressInfo} */ (server.address());
  /** @type {import('net').Socket[]} */
  const clients = [];
  while (clients.length < ACTIVE_CONNECTIONS) {
    clients.push(echo(net.connect(port, '127.0.0.1')));
    await once(server, 'connection');
  }
  return (size) =>
    new Promise((resolve) => {
      const senders = clients.slice(0, size);
      [unsent, owed, finish] = [size - senders.length, size, resolve];
      for (const client of senders) client.write(MESSAGE);
    });
}

/**
 * Starts a server. Each client asks again as soon as it has its answer.
 * @returns {Promise<Run>}
 */
async function prepareHttp() {
  const server = http.createServer((_, response) => response.end(MESSAGE));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { port } = /** @type {import('net').AddressInfo} */ (server.address());
  const agent = new http.Agent({ keepAlive: true });
  const ask = () =>
    new Promise((resolve) =>
      http.get({ host: '127.0.0.1', port, agent }, (response) =>
        response.resume().on('end', resolve),
      ),
    );
  return async (size) => {
    const client = async () => {
      for (; size-- > 0; done++) await ask();
    };
    await Promise.all(Array.from({ length: HTTP_CLIENTS }, client));
  };
}

/** @type {Run} */
const chainImmediates = (size) =>
  new Promise((resolve) =>
    setImmediate(function extend() {
      if (++done < size) setImmediate(extend);
      else resolve();
    }),
  );

/** @param {string} workload */
function prepare(workload) {
  if (workload === 'sockets') return prepareSockets();
  if (workload === 'http') return prepareHttp();
  return workload === 'imm-chain' ? chainImmediates : prepareBurst(workload);
}

/**
 * @param {string} workload
 * @param {number} size
 */
async function measure(workload, size) {
  const run = await prepare(workload);

  // Compiling the hot functions is part of starting up, so it is not timed.
  for (let i = 0; i < WARM_UP_RUNS; i++) {
    await run(Math.ceil(size / 100));
    done = 0;
  }

  const peakBefore = process.resourceUsage().maxRSS;
  const cpuBefore = process.cpuUsage();
  const start = process.hrtime.bigint();
  await run(size);
  const elapsed = process.hrtime.bigint() - start;
  const { user, system } = process.cpuUsage(cpuBefore);
  const growth = process.resourceUsage().maxRSS - peakBefore;

  const report = `${elapsed} ${(user + system) * 1000} ${growth * 1024} ${done}`;
  process.stdout.write(`${report}\n`, () => process.exit());
}

measure(process.argv[2], Number(process.argv[3]));
