// Rule: a timer can be removed from any slot, and the rest keep their
// order.
const timers = [2, 10, 9, 4, 6, 11, 8, 5, 7, 3, 1].map((n) =>
  setTimeout(() => console.log(n), n * 50));

clearTimeout(timers[5]);
