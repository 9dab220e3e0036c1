const start = Date.now(), fine = performance.now(), date = new Date()
setTimeout(() => {
  console.log(Date.now() - start >= 49, performance.now() - fine > 40, new Date() - date < 5000, typeof +date)
  const until = performance.now() + 60
  setTimeout(() => console.log('overdue'), 5)
  setImmediate(() => console.log('immediate'))
  while (performance.now() < until);
}, 50)
