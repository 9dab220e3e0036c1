// Rule: a listener's throw costs its drain, and the script's does not.
const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
process.on('uncaughtException', () => console.log('caught'));
process.nextTick(() => console.log('tick'));
setTimeout(() => console.log('timeout'), 1);
busy(5);
throw new Error('boom');
