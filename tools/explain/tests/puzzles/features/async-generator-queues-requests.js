;(async () => { for (let i = 1; i < 14; i++) { await 0; console.log('~' + i) } })()
async function* g() { console.log('start', yield 1); try { yield Promise.resolve(2) } finally { await 0; console.log('cleanup') } }
const it = g()
for (const p of [it.next('a'), it.next('b'), it.return(Promise.resolve('r')), it.next()]) p.then(console.log)
g().return('unstarted').then(console.log)
g().throw('thrown in').catch(console.log)
;(async function* () { return 'returned' })().next().then(console.log)
;(async function* () { yield Promise.reject('yielded a rejection') })().next().catch(console.log)
;(async function* () {})().next().then(console.log)
