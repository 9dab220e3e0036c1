const { Worker } = require('node:worker_threads');

const worker = new Worker(
  `const { parentPort } = require('node:worker_threads');
   parentPort.postMessage('a');
   parentPort.postMessage('b');
   parentPort.once('message', () => {});`,
  { eval: true },
);

worker.on('message', (message) => {
  console.log(message);
  queueMicrotask(() => console.log('microtask', message));
  if (message === 'b') worker.postMessage('you may go');
});
worker.on('exit', (code) => console.log('exit', code));
console.log('script');
