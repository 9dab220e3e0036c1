const o = { b: 1, 2: 'two', a: 2, 1: 'one', [Symbol('s')]: 3 }
console.log(Object.keys(o), Object.values(o), Object.entries({ x: 1 }), Object.fromEntries([['k', 'v']]), Object.assign({ z: 0 }, o, null))
Object.defineProperty(o, 'hidden', { value: 1 })
Object.defineProperty(o, 'lazy', { get() { return this.a }, enumerable: true })
o.hidden = 2
console.log(o, o.hidden, o.lazy, o.hasOwnProperty('a'), Object.hasOwn(o, 'toString'), Object.getOwnPropertyNames(o))
const child = Object.create({ inherited: 1 }); child.own = 2
for (const key in child) console.log(key)
console.log(Object.getPrototypeOf(child), child.__proto__.inherited, Object.is(NaN, NaN), Object.is(0, -0))
console.log([[], null, () => {}, async () => {}, new Error(), Promise.resolve(), new Map(), 1].map((x) => Object.prototype.toString.call(x)).join(''))
console.log(`${Promise.resolve()}`, String((a, b) => a + b), (async () => {}).constructor.name)
