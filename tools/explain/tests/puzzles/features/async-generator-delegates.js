;(async () => { for (let i = 1; i < 24; i++) { await 0; console.log('~' + i) } })()
async function* inner() { try { yield 'a'; return 'r' } finally { console.log('inner closed') } }
async function* outer() { console.log(yield* inner()); yield* [Promise.resolve('b')]; yield* inner() }
;(async () => {
  let n = 0
  for await (const v of outer()) { console.log(v); if (++n === 3) break }
  console.log('done')
})()
