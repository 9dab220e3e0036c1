const sum = (n) => (n === 0 ? 0 : n + sum(n - 1))
console.log(sum(5000))
function forever() { forever() }
try { forever() } catch (e) { console.log(e instanceof RangeError, e.message) }
const o = { get x() { return this.x }, toString() { return `${this}` } }
try { o.x } catch (e) { console.log(e.name) }
try { `${o}` } catch (e) { console.log(e.name) }
function mapped() { [1].map(mapped) }
setTimeout(() => { try { mapped() } catch (e) { console.log(e.name) } })
