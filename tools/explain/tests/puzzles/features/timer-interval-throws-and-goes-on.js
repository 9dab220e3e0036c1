process.on('uncaughtException', (e) => console.log('uncaught', e))
let n = 0
const id = setInterval(function () {
  process.nextTick(() => console.log('tick', n))
  if (++n === 3) clearTimeout(this)
  throw n
}, 10)
