// Rule: everything is judged by the `now` at which the pass began.
const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  setTimeout(() => console.log('overdue'), 10);
  busy(20);
  setTimeout(() => console.log('later'), 10);
}, 10);
