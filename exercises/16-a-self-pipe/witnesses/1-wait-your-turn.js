// Rule: signals are delivered by the loop, in the order of their arrival.
process.on('SIGHUP', () => console.log('SIGHUP'));
process.on('SIGTERM', () => console.log('SIGTERM'));
setImmediate(() => console.log('immediate'));
process.kill(process.pid, 'SIGTERM');
process.kill(process.pid, 'SIGHUP');
console.log('script');
