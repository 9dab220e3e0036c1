// Rule: a job that finishes during a report waits a turn.
const { stat } = require('fs');
stat(__filename, () => {
  console.log('first');
  stat(__filename, () => console.log('second'));
  setImmediate(() => console.log('immediate'));
  for (const end = Date.now() + 5; Date.now() < end;);
});
