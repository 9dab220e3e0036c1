async function risky(name) {
  try { return await Promise.reject(name) } catch (e) { await null; console.log('caught', e); return 'recovered' } finally { await null; console.log('finally') }
}
async function careless() { try { return Promise.reject('escapes') } catch { console.log('never') } }
async function badDefault(a = missing) {}
risky('a').then(console.log)
careless().catch(console.log)
badDefault().catch((e) => console.log(e.message))
;(async () => { for (let i = 1; i < 6; i++) { await 0; console.log('~' + i) } })()
