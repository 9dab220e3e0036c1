// Rule: a rare large value moves only the top percentile.
const gaps = require('perf_hooks').createHistogram();
for (let i = 0; i < 100; i++) gaps.record(i === 40 ? 1000 : 10);
for (const percent of [50, 99, 100]) console.log(gaps.percentile(percent));
