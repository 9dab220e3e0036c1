class Worker {
  constructor(name) {
    this.jobs = [() => console.log(`I am ${name}`)]
    setTimeout(async () => { for (const job of this.jobs) await job() })
  }
  sleep(ms) { return () => new Promise((r) => setTimeout(r, ms)).then(() => console.log(`slept ${ms}`)) }
  rest(ms) { this.jobs.push(this.sleep(ms)); return this }
  restFirst(ms) { this.jobs.unshift(this.sleep(ms)); return this }
  eat(food) { this.jobs.push(() => console.log(`eat ${food}`)); return this }
}
new Worker('Hank').eat('lunch').rest(30).eat('dinner').restFirst(20)
