class Point { constructor() { this.x = 1 } }
const bare = Object.assign(Object.create(null), { a: 1 })
console.log(bare, [[[new Point(), bare, new Map([[1, 2]]), new Set(), Promise.resolve(1), () => {}, new Date(0)]]])
console.log(Object.create({ a: 1 }), Point.prototype, Object.assign(Promise.resolve(1), { tag: 'x' }))
console.log(Object.assign(Point, { shared: 1 }), Symbol('s'), [Symbol.iterator], (async function* () {})())
console.log([['a', 1], ['b', 2], ['c', 3], ['d', 4], ['e', 5], ['f', 6], ['g', 7]])
console.log([1.5, -22, 333, 4444, 5, 6, 7, 'mixed'], ['\x00\x7f\\', '`${a}` "\''])
console.log({ error: Object.assign(new Error('two\nlines'), { code: 'E' }) })
