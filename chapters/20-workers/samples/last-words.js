const { Worker } = require('node:worker_threads');

const flag = new Int32Array(new SharedArrayBuffer(4));
const worker = new Worker(
  `const { parentPort, workerData } = require('node:worker_threads');
   parentPort.postMessage('a');
   parentPort.postMessage('b');
   process.on('exit', () => Atomics.store(workerData, 0, 1));`,
  { eval: true, workerData: flag },
);

worker.on('message', (message) => {
  console.log(message);
  queueMicrotask(() => console.log('microtask', message));
});
worker.on('exit', (code) => console.log('exit', code));

// Block until the worker has begun to exit, and then until it is surely gone.
while (Atomics.wait(flag, 0, 0, 10) === 'timed-out');
Atomics.wait(flag, 0, 1, 500);
