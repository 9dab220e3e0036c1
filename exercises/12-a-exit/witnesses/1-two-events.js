// Rule: when the work runs out, `beforeExit` comes and then `exit`.
process.on('exit', () => console.log('exit'));
process.on('beforeExit', () => console.log('beforeExit'));
setImmediate(() => console.log('immediate'));
