// Rule: a waiting immediate keeps the loop alive until it has run, and no
// longer.
setImmediate(() => console.log('immediate'));
console.log('script');
