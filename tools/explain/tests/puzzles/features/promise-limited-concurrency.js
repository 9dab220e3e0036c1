class Scheduler {
  waiting = []
  running = 0
  async add(job) {
    if (this.running >= 2) await new Promise((resolve) => this.waiting.push(resolve))
    this.running++
    try { return await job() } finally { this.running--; this.waiting.shift()?.() }
  }
}
const scheduler = new Scheduler()
for (const [ms, name] of [[400, '1'], [200, '2'], [120, '3'], [160, '4']]) {
  scheduler.add(() => new Promise((r) => setTimeout(r, ms))).then(() => console.log(name))
}
