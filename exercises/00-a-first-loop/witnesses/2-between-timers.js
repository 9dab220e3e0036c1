// Rule: ticks follow every timer.
function tickAfter(number) {
  console.log(number);
  process.nextTick(console.log, number + 1);
}

setTimeout(tickAfter, 10, 1);
setTimeout(tickAfter, 10, 3);
