const start = process.hrtime();
setTimeout(() => {
  const [seconds, nanoseconds] = process.hrtime(start);
  console.log(seconds * 1e9 + nanoseconds > 5e6, process.uptime() > 0.01);
}, 20);
const date = new Date(1e12);
console.log(date.getSeconds(), date.getMilliseconds(), date.toLocaleTimeString().includes(':40'));
console.count();
console.countReset();
console.count();
