// Rule: a watcher keeps the loop going, with no timer at all.
const { spawn } = require('child_process');
spawn('echo').stdout.once('data', () => console.log('pipe'));
console.log('script');
