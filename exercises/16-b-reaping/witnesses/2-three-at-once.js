// Rule: one SIGCHLD may stand for several, so one call reaps every child that
// has ended.
const { spawn } = require('child_process');
let reaped = 0;
for (let i = 0; i < 3; i++) {
  spawn('true', { stdio: 'ignore' }).on('exit', () => console.log(++reaped));
}
for (const end = Date.now() + 50; Date.now() < end;);
