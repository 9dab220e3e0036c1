// Rule: a timeout is judged before its own drain.
const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => {
  process.nextTick(() => { console.log('refresh'); second.refresh(); });
  setImmediate(() => console.log('immediate'));
}, 10);
const second = setTimeout(() => console.log('second'), 10);
busy(20);
