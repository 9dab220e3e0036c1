// Rule: each event goes to its watcher.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
setTimeout(say('timer'), 1000);
spawn('echo').stdout.once('data', say('pipe'));
