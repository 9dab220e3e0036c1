const events = require('events')
const e = new events.EventEmitter()
try { e.emit('error', new Error('unheard')) } catch (x) { console.log(x.message) }
try { e.emit('error', 'text') } catch (x) { console.log(x.code, x.message) }
events.once(e, 'ok').then((args) => console.log(args, e.listenerCount('error')))
e.emit('ok', 1, 2)
events.once(e, 'never').catch((x) => console.log('rejected', x, e.listenerCount('never')))
e.emit('error', 'bang')
;(async () => { for (let i = 1; i < 5; i++) { await 0; console.log('~' + i) } })()
setImmediate(() => e.emit('error', new Error('fatal')))
