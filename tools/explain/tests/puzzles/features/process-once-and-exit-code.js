console.log(process.exitCode)
process.once('beforeExit', () => { console.log('once'); setImmediate(() => console.log('revived')) })
process.on('exit', (code) => { console.log('exit', code); process.exitCode = 5 })
process.on('exit', (code) => console.log('exit again', code, process.exitCode))
process.on('custom', console.log).emit('custom', 'an emitter')
process.on('SIGINT', () => {})
process.exitCode = 3
