console.log(typeof early, late, typeof Missing)
function early() {}
var late = 1
try { inDeadZone } catch (e) { console.log(e.name, e.message) }
let inDeadZone
const counter = (() => { let n = 0; return { up: () => ++n, get n() { return n } } })()
counter.up(); counter.up()
console.log(counter.n)
{ function inBlock() { return 'seen outside' } }
console.log(inBlock())
const fact = function self(n) { self = null; return n < 2 ? 1 : n * self(n - 1) }
console.log(fact(20), typeof self)
try { counter = 1 } catch (e) { console.log(e.message) }
leaked = 3
console.log(globalThis.leaked, globalThis.require, this, this === module.exports)
try { (function () { 'use strict'; other = 1 })() } catch (e) { console.log(e.message) }
const fns = []
for (let i = 0; i < 3; i++) { if (i === 1) continue; fns.push(() => i) }
for (const k in { a: 1, b: 2 }) fns.push(() => k)
console.log(fns.map((f) => f()))
