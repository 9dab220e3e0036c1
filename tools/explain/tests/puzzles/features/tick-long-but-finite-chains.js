let ticks = 0, thens = 0
setImmediate(() => console.log('at last', ticks, thens))
;(function tick() { if (++ticks < 20000) process.nextTick(tick) })()
;(function then() { if (++thens < 20000) Promise.resolve().then(then) })()
