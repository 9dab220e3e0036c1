// Rule: a timer that a callback starts keeps the loop going too.
setTimeout(() => {
  console.log('toast');
  setTimeout(() => console.log('jam'), 50);
}, 100);
