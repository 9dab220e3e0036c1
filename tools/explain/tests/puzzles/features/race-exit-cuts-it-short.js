setTimeout(() => { console.log('timeout'); process.exit(0) })
setImmediate(() => console.log('immediate'))
