// Rule: a child that has ended is reaped, with its exit code or else the signal
// that ended it.
const { spawn } = require('child_process');
const run = (command) => spawn('sh', ['-c', command], { stdio: 'ignore' });
run('exit 3').on('exit', (code) => {
  console.log('code', code);
  run('kill -9 $$').on('exit', (code, signal) => console.log(signal));
});
