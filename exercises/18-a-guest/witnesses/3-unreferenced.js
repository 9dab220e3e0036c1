// Rule: a guest that is not alive is still heard, in the very first poll. A
// signal's listener is unreferenced, so libuv has no reason to live here.
process.on('SIGHUP', () => console.log('signal'));
process.kill(process.pid, 'SIGHUP');
setImmediate(() => console.log('immediate'));
