process.on('exit', (code) => { console.log('exit', code); Promise.resolve().then(() => console.log('never')) })
;(async () => {
  await null
  try { [1].forEach(() => new Promise(() => process.exit())) } catch { console.log('never') }
  console.log('never')
})()
Promise.resolve().then(() => console.log('never'))
process.exitCode = 9
