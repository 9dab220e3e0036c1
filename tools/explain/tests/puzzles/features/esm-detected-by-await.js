process.nextTick(() => console.log('tick'))
console.log(await Promise.resolve('awaited'))
