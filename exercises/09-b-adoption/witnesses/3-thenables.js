// Rule: a thenable is called later, and may answer with another, but only once.
const inner = { then(resolve) { console.log('inner'); resolve('yes'); } };
const outer = {
  then(resolve, reject) { console.log('outer'); resolve(inner); reject('no'); },
};
new Promise((resolve) => resolve(outer)).then(console.log, console.log);
console.log('script');
