// Rule: the two queues may take any number of turns.
setImmediate(async () => {
  for (const round of [1, 2, 3]) {
    await new Promise((resolve) => process.nextTick(resolve));
    console.log(round);
  }
});
setImmediate(() => console.log('immediate'));
