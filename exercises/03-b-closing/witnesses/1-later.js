// Rule: a close callback comes in the close phase, and never sooner.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
const open = () => spawn('cat').stdin;

open().on('close', say('closed')).destroy();
setImmediate(say('immediate'));
console.log('script');
