// Rule: close callbacks run newest first.
const { spawn } = require('child_process');
const say = (label) => () => console.log(label);
const open = () => spawn('cat').stdin;

for (const name of ['A', 'B', 'C']) open().on('close', say(name)).destroy();
