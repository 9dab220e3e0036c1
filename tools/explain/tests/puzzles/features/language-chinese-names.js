const 任务 = (名字, 延迟) => new Promise((完成) => setTimeout(完成, 延迟, 名字))
async function 主程序() {
  console.log('开始', { 名字: '甲' })
  console.log(await 任务('定时器', 10), '你好世界'.slice(1, 3), [...'一二三四五六七八'])
}
主程序()
console.log('结束'.padStart(4, '。'), 主程序)
