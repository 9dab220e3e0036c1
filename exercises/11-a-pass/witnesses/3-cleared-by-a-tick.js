// Rule: there is a drain between any two timeouts, and it may clear the timeout
// that is next.
const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => {
  console.log('a');
  process.nextTick(() => { console.log('tick'); clearTimeout(b); });
}, 10);
const b = setTimeout(() => console.log('b'), 10);
setTimeout(() => console.log('c'), 10);
busy(20);
