const fs = require('fs'), path = require('path')
try { fs.readFileSync('no-such-file.txt') } catch (e) { console.log(e.code, e.message) }
fs.readFile(path.join(__dirname, 'no-such-file.txt'), 'utf8', async (error, data) => {
  console.log(error.code, error.syscall, error.errno, data)
  await fs.promises.stat('nor-this').catch((e) => console.log(e.message))
  await fs.promises.readFile(__dirname).catch((e) => console.log(e.code))
})
