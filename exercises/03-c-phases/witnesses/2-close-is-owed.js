// Rule: poll does not wait while a close callback is owed.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
spawn('cat').stdin.destroy().on('close', () => setTimeout(say('soon'), 10));
setTimeout(say('late'), 1000);
