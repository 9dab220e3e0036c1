// Rule: a percentile is the least value that enough are at or below.
const gaps = require('perf_hooks').createHistogram();
for (const value of [9, 3, 6]) gaps.record(value);
console.log(gaps.min, gaps.percentile(50), gaps.max);
