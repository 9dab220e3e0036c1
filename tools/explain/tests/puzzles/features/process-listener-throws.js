process.on('exit', () => console.log('never'))
process.on('uncaughtException', (e) => { console.log('heard', e); throw 'again' })
setImmediate(() => { throw 'first' })
