const { a, b: { c = 5, ...others } = {}, ['d' + 1]: d } = { a: 1, b: { x: 1, y: 2 }, d1: 4 }
console.log(a, c, others, d)
let [p, , q = 'q', ...rest] = 'wx𝒳yz'
console.log(p, q, rest)
;[p, q] = [q, p]
const box = {}
;({ p: box.first, z: box['second'] = 9 } = { p })
console.log(p, q, box)
function f({ x, y = x * 2 }, [z] = [3], ...more) { return [x, y, z, more, arguments.length] }
console.log(f({ x: 1 }), f({ x: 1, y: null }, [], 7, 8), f.length)
function* two() { try { yield 1; yield 2 } finally { console.log('closed') } }
const [only] = two()
console.log(only)
try { const { u } = undefined } catch (e) { console.log(e.message) }
try { const nothing = null; const { u } = nothing } catch (e) { console.log(e.message) }
try { const five = 5; const [u] = five } catch (e) { console.log(e.message) }
try { f() } catch (e) { console.log(e.message) }
for (const [k, { v }] of new Map([['k', { v: 1 }]])) console.log(k, v)
console.log({ ...{ a: 1 }, ...null, ...'hi', a: 2 }, [...[1, 2], ...new Set([2, 3])], Math.max(...[1, 9], 3))
