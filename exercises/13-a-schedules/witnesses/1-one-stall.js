// Rule: the explorer finds the order that a stall gives. Yours is asked for its
// unluckiest order, with busy() left out.
const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => console.log('timeout'), 1);
setImmediate(() => console.log('immediate'));
busy(3);
