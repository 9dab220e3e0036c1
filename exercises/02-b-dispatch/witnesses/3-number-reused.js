// Rule: a new watcher does not get the event of the one before it, though
// it has the same descriptor number.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
const pipes = [spawn('echo').stdout, spawn('echo').stdout];

for (const pipe of pipes) pipe.on('data', () => {
  console.log('heard');
  for (const each of pipes) each.destroy();
  for (const each of pipes) spawn('true').stdout.on('data', say('ghost'));
});
const until = Date.now() + 100;
while (Date.now() < until); // Both speak meanwhile.
