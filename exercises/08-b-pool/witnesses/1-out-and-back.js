// Rule: a job is worked on, and is then reported in poll.
require('fs').stat(__filename, (error) => {
  console.log(error ? 'failed' : 'found');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
});
console.log('asked');
