var async = 1, of = 2, get = { get: 3, set() { return 4 }, async *static() {}, if: 5, 0.5: 6 }
console.log(async, of, get.get, get.set(), get.if, get)
for (var k = 0, f = () => ('a' in { a: 1 }); k < 1; k++) console.log(f())
for (let i = 0, first = () => i; i < 1; i++) { i += 5; console.log(first()) }
const o = { ['com' + 'puted']: () => {}, [Symbol.iterator]() {}, nested: { __x: null } }
console.log(o, new class { x = () => this }().x().constructor.name === '')
const base = { hi() { return 'base' } }
console.log(Object.setPrototypeOf({ hi() { return super.hi() + '!' } }, base).hi())
!function () { console.log('bang') }()
void async function () { console.log('void') }()
if (async) ; else console.log('never')
console.log(typeof typeof 1, - -1, +!![], [] == ![], 1 < 2 < 3, 'a' + 1 + 2, 1 + 2 + 'a', [3, 4][1, 0])
function hoisted() { return inner(); function inner() { return typeof later } var later }
console.log(hoisted(), new function () { this.a = 1; return 2 }().a, new function () { return [1] })
return
console.log('never')
