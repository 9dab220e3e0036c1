// Rule: a blocked loop shows as one long gap, and the monitor does not keep the
// loop alive.
const gaps = require('perf_hooks').monitorEventLoopDelay({ resolution: 10 });
gaps.enable();
setTimeout(() => {
  for (const end = Date.now() + 100; Date.now() < end;);
  setTimeout(() => console.log(gaps.max > 90e6 ? 'blocked' : 'healthy'), 30);
}, 30);
