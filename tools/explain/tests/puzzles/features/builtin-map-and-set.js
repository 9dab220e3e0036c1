const key = {}
const m = new Map([['a', 1], [key, 2]]).set(NaN, 3)
console.log(m, m.size, m.get(key), m.get(NaN), m.has('z'), m.delete('a'), [...m.keys()], [...m.values()])
const s = new Set('hello')
for (const c of s) { if (c === 'h') { s.delete('e'); s.add('!') } console.log(c) }
s.forEach((v, k, set) => v === '!' && console.log(v, k, set.size))
m.clear()
console.log(s, m, new Set(), new Map([[{ a: 1 }, new Set([[1]])]]))
class Registry extends Map {}
console.log(new Registry().set(1, 2))
