process.on('uncaughtException', (e, origin) => console.log(origin, e))
setTimeout(() => console.log('goes on'), 60)
await new Promise((_, reject) => setTimeout(reject, 5, 'refused'))
