console.log(new Error('plain'))
console.log('failed:', new TypeError('typed'))
console.log(new Error())
class Quiet extends Error {}
class DbError extends Error {}
class Named extends Error { constructor(m) { super(m); this.name = 'Named'; this.code = 7 } }
console.log(new Quiet('q'))
console.log(new DbError('db'))
console.log(new Named('n'))
console.log(new Error('outer', { cause: 'inner' }))
console.log([new RangeError('in an array')])
const p = Promise.reject(new Error('in a promise'))
p.catch(() => {})
console.log(p)
Promise.allSettled([p]).then(console.log)
Promise.any([Promise.reject(1), Promise.reject(2)]).catch(console.log)
require('fs').readFile('/no/such/file', (error) => console.log(error))
