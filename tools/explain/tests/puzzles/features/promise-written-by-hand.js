function Vow(executor) {
  var self = this
  self.state = 'pending'
  self.waiting = []
  executor(function resolve(value) {
    if (value && typeof value.then === 'function') return value.then(resolve)
    if (self.state !== 'pending') return
    self.state = 'done'
    self.value = value
    self.waiting.splice(0).forEach(function (f) { queueMicrotask(f) })
  })
}
Vow.prototype.then = function (handler) {
  return new Vow((resolve) => {
    const job = () => resolve(handler(this.value))
    this.state === 'done' ? queueMicrotask(job) : this.waiting.push(job)
  })
}
new Vow((r) => r(1)).then((v) => Promise.resolve(v + 1)).then(console.log)
Promise.resolve(new Vow((r) => r('adopted'))).then(console.log)
;(async () => console.log(await new Vow((r) => setTimeout(r, 1, 'awaited'))))()
