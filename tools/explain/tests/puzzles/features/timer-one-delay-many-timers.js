for (let i = 0; i < 40; i++) {
  setTimeout(async () => {
    await null
    if (i % 10 === 0) setTimeout(() => console.log('again', i))
    if (i % 8 === 0) process.nextTick(console.log, i)
  })
}
