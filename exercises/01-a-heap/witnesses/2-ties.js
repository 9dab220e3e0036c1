// Rule: timers that are due together fire in the order in which they were
// started.
for (const name of ['A', 'B', 'C', 'D', 'E']) {
  setTimeout(() => console.log(name), 100);
}
