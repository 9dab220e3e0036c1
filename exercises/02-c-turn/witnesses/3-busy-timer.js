// Rule: descriptors get their chance in every turn, even if a timer is
// always due.
const { spawn } = require('child_process');
const nag = setInterval(() => {
  const until = Date.now() + 2;
  while (Date.now() < until);
}, 1);

spawn('echo').stdout.once('data', () => {
  console.log('pipe');
  clearInterval(nag);
});
