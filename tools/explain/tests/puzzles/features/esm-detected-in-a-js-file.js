import { setImmediate } from 'timers'
process.nextTick(() => console.log('tick'))
queueMicrotask(() => console.log('microtask'))
setImmediate(() => console.log('immediate'))
