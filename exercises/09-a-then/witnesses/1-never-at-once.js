// Rule: a settled promise calls its handler from a microtask, and what that
// returns fulfils the next.
Promise.resolve(5)
  .then((n) => { console.log(n); return n + 1; })
  .then((n) => console.log(n));
console.log('script');
