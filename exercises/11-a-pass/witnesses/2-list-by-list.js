// Rule: a list keeps going for as long as its timeouts are due.
const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => console.log('a'), 10);
setTimeout(() => console.log('b'), 15);
busy(20);
setTimeout(() => console.log('c'), 10);
busy(20);
