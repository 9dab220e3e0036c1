// 第一行
const fs = require('fs')
const text = fs.readFileSync(__filename, { encoding: 'utf8' })
console.log(text.split('\n')[0], fs.statSync(__dirname).isDirectory())
fs.stat(__filename, (error, stats) => {
  console.log(error, stats.isFile(), stats.size - text.length)
  fs.readFile(__filename, (error, data) => console.log(data, data.length === stats.size, `${data}` === text))
})
