;(async () => { for (let i = 1; i < 16; i++) { await 0; console.log('~' + i) } })()
;(async () => {
  for await (const v of [1, Promise.resolve(2)]) console.log(v)
  for await (const v of [3]) break
  console.log('left')
  try { for await (const v of [Promise.reject('bad')]); } catch (e) { console.log(e) }
  const custom = { n: 0, [Symbol.asyncIterator]() { return this }, next() { return { value: this.n, done: this.n++ > 1 } } }
  for await (const v of custom) console.log('custom', v)
  try { for await (const v of custom.n); } catch (e) { console.log(e.message) }
})()
