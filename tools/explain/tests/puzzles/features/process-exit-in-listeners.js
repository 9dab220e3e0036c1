process.on('uncaughtException', (e) => { console.log('fatal', e.message); process.exit(2) })
process.on('exit', (code) => { console.log('exit', code); process.exit(4); console.log('never') })
setTimeout(() => { throw new Error('boom') })
