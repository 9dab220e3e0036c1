// Rule: a timer that falls due during their turn waits for the next.
setTimeout(() => {
  console.log(1);
  setTimeout(console.log, 10, 3);
  setImmediate(console.log, 2);
  const end = Date.now() + 20;
  while (Date.now() < end); // The new timer falls due meanwhile.
}, 50);
