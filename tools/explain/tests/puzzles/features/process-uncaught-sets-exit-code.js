process.on('exit', (code) => console.log(code, process.exitCode))
process.exitCode = 3
Promise.reject('not an error')
