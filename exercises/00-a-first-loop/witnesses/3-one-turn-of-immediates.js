// Rule: an immediate that is queued during their turn waits for the next.
setImmediate(() => {
  console.log(1);
  setImmediate(console.log, 3);
  setTimeout(console.log, 10, 2);
  const end = Date.now() + 20;
  while (Date.now() < end); // The timer falls due meanwhile.
});
