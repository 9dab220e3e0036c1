const { EventEmitter, once } = require('events')
const source = new EventEmitter()
async function* stream() { for (;;) { const [v] = await once(source, 'data'); if (v === null) return; yield v } }
;(async () => { for await (const v of stream()) console.log('got', v); console.log('end') })()
let n = 0
const id = setInterval(() => { source.emit('data', n < 3 ? n++ : (clearInterval(id), null)); source.emit('data', 'missed') }, 5)
