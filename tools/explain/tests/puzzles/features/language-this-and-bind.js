const o = { name: 'o', who(...a) { return [this?.name, ...a] }, arrow: () => this }
const loose = o.who
console.log(o.who(1), loose(), loose.call({ name: 'c' }, 1), loose.apply({ name: 'a' }, [1, 2]), o.arrow())
const bound = o.who.bind({ name: 'b' }, 'first')
console.log(bound('second'), bound.call(o), bound.name, bound)
console.log((function () { return this === globalThis })(), (function () { 'use strict'; return this })())
function Point(x) { if (!new.target) return new Point(x); this.x = x }
Point.prototype.double = function () { return new Point(this.x * 2) }
function Child() { Point.call(this, 5) }
Child.prototype = Object.create(Point.prototype)
Child.prototype.constructor = Child
console.log(Point(1).double(), new Child(), new Child() instanceof Point, new (Point.bind(null, 3))())
function args() { return [Array.prototype.slice.call(arguments, 1), [...arguments], (() => arguments[0])()] }
console.log(args(1, 2))
setTimeout(function () { console.log(this.constructor.name, typeof this.refresh) })
process.nextTick(function () { 'use strict'; console.log(this) })
