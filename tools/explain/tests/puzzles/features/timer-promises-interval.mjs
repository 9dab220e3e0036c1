import { setInterval, setImmediate, setTimeout } from 'node:timers/promises'
let n = 0
setTimeout(5000, 'never', { ref: false }).then(console.log)
for await (const v of setInterval(20, 'beat')) {
  console.log(v, await setImmediate(++n))
  if (n === 3) break
}
console.log('stopped')
