// Rule: a hang-up counts as ready, or nobody would ever learn of it.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
setTimeout(say('timer'), 1000);
// This child ends without a word.
spawn('true').stdout.on('end', say('end')).resume();
