setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));

const until = Date.now() + 5;
while (Date.now() < until) {}
