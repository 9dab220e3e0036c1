const wait = (ms) => new Promise((r) => setTimeout(r, ms))
let calls = 0
const flaky = async () => { if (++calls < 4) throw new Error(`try ${calls}`); return 'ok' }
const retry = (f, left, ms) => f().catch((e) => (console.log(e.message), left ? wait(ms).then(() => retry(f, left - 1, ms * 2)) : Promise.reject(e)))
Promise.race([retry(flaky, 5, 5), wait(200).then(() => 'too slow')]).then(console.log)
