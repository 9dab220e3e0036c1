// Rule: a descriptor is heard as soon as it is ready, even while the loop
// waits for a timer.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
setTimeout(say('timer'), 1000);
spawn('echo').stdout.once('data', say('pipe'));
