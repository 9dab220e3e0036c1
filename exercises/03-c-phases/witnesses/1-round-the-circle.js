// Rule: a turn runs the phases in order: poll, check, close, timers.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
const other = spawn('cat').stdin;

spawn('echo').stdout.once('data', () => {
  setTimeout(say('timers'), 0);
  other.destroy().on('close', say('close'));
  setImmediate(say('check'));
  console.log('poll');
});
