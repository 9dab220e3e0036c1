process.on('uncaughtException', (e) => console.log('caught', e))
setTimeout(() => {
  queueMicrotask(() => { throw 'microtask' })
  queueMicrotask(() => console.log('next microtask'))
  process.nextTick(() => { throw 'tick' })
  process.nextTick(() => console.log('next tick'))
  setImmediate(() => console.log('immediate'))
}, 20)
