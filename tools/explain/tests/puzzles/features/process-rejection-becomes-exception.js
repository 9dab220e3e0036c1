process.on('uncaughtException', (e, origin) => console.log(origin, e.name, e.code, e.message))
Promise.reject(new Error('an error'))
setTimeout(() => Promise.reject(42), 5)
setTimeout(async () => { throw { a: 1 } }, 60)
