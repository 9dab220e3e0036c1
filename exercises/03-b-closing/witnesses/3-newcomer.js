// Rule: a handle that is closed during the phase waits a turn.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
const open = () => spawn('cat').stdin;
const [a, b] = [open(), open()];

a.destroy().on('close', () => {
  console.log('A');
  b.destroy().on('close', say('B'));
  setImmediate(say('immediate'));
});
