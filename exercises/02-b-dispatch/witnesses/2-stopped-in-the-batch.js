// Rule: a watcher that a callback has stopped is not called, though its
// event is in the same batch.
const { spawn } = require('child_process');
const pipes = [spawn('echo').stdout, spawn('echo').stdout];

for (const pipe of pipes) pipe.on('data', () => {
  console.log('heard');
  for (const each of pipes) each.destroy();
});
const until = Date.now() + 100;
while (Date.now() < until); // Both speak meanwhile.
