// Rule: a promise is adopted from a microtask, and then waited for like any
// other.
const resolvedWith = (value) => new Promise((resolve) => resolve(value));
resolvedWith(Promise.resolve('promise')).then(console.log);
resolvedWith('value')
  .then(console.log)
  .then(() => console.log('round2'))
  .then(() => console.log('round3'));
